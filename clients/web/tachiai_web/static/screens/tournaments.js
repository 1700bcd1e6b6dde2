// The screens under #/tournaments.

import { formScreen } from "../tournaments/form.js";
import { listScreen } from "../tournaments/lists.js";
import { overviewScreen } from "../tournaments/overview.js";
import { projectorScreen } from "../tournaments/projector.js";

/** @param {Api} api */
export function tournamentsScreen(api, id = "", part = "") {
  if (!id) return listScreen(api);
  if (id === "new") return formScreen(api);
  return (part === "projector" ? projectorScreen : overviewScreen)(api, id);
}
