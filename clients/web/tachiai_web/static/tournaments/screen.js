// The screens under #/tournaments.

import { formScreen } from "./form.js";
import { listScreen } from "./lists.js";
import { overviewScreen } from "./overview.js";
import { projectorScreen } from "./projector.js";

/** @param {Api} api */
export function tournamentsScreen(api, id = "", part = "") {
  if (!id) return listScreen(api);
  if (id === "new") return formScreen(api);
  return (part === "projector" ? projectorScreen : overviewScreen)(api, id);
}
