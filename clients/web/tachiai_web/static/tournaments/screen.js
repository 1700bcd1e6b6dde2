// The screens under #/tournaments.

import { formScreen } from "./form.js";
import { listScreen } from "./lists.js";
import { overviewScreen } from "./overview.js";
import { projectorScreen } from "./projector.js";
import { setProjected } from "./summons.js";

/** @param {Api} api */
export function tournamentsScreen(api, id = "", part = "") {
  if (!id) return listScreen(api);
  if (id === "new") return formScreen(api);
  // The window that the projector view opens for its player starts on the big screen too.
  if (part === "projector" || part === "window") setProjected(true);
  return (part === "projector" ? projectorScreen : overviewScreen)(api, id);
}
