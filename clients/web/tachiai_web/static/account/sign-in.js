// Signs in to an account that exists.

import { go } from "../core/router.js";

export async function signInDialog() {
  go("#/account");
}
