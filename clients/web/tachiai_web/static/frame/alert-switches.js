// The switches for the sound and the notifications.

import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { preferences } from "../core/saved.js";
import { button, tick } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { mayNotify, sound, wakeAudio } from "./alerts.js";

export function alertSwitches() {
  const isPossible = (globalThis.Notification?.permission ?? "denied") !== "denied";
  return h(
    "fieldset.alerts",
    h("legend", t("alerts.when")),
    tick(t("alerts.sound"), preferences.value.sound, switchSound),
    isPossible
      ? tick(t("alerts.notify"), mayNotify(), switchNotifications)
      : h("p.note", t("alerts.blocked")),
  );
}

export function alertsButton() {
  const open = () => void showDialog(t("alerts.title"), alertSwitches);
  return button([icon("bell"), t("alerts.title")], open, { kind: "quiet" });
}

/** @param {boolean} on */
function switchSound(on) {
  preferences.update({ sound: on });
  wakeAudio();
  sound("turn");
}

/** @param {boolean} on */
async function switchNotifications(on) {
  preferences.update({ notify: on });
  if (on) await Notification.requestPermission();
}
