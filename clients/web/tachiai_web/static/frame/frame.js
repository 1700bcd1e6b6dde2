// What surrounds every screen: the tournament bar, the masthead, notices, the language and the theme.

import { reminder } from "../account/reminder.js";
import { signInLink } from "../account/sign-in.js";
import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { LANGUAGES, language, loadLanguage, t } from "../core/language.js";
import { current } from "../core/router.js";
import { preferences } from "../core/saved.js";
import { tournamentBar } from "../tournaments/bar.js";
import { summonsTitle } from "../tournaments/summons.js";
import { menu } from "../ui/controls.js";
import { dialogs } from "../ui/dialog.js";
import { icon } from "../ui/icons.js";
import { inbox } from "./inbox.js";
import { notices } from "./notices.js";
import { ticketBar } from "../lobby/ticket.js";

const THEMES = ["auto", "light", "dark"];

export function frame() {
  const { screen, section, visits } = current;
  document.title = [summonsTitle() || screen?.title(), "tachiai"].filter(Boolean).join(" · ");
  document.documentElement.dataset.theme = preferences.value.theme;
  return [
    tournamentBar(),
    masthead(section),
    h(
      "main",
      { key: `visit-${visits}`, tabindex: -1, "data-screen": section, "aria-busy": !screen },
      notices(),
      ticketBar(),
      !screen?.placesInbox && [inbox(), reminder()],
      screen ? screen.view() : h("p.loading", t("loading")),
    ),
    footer(),
    dialogs(),
  ];
}

function masthead(section) {
  const link = (to, label) =>
    h("a", { href: `#/${to}`, "aria-current": to === section && "page" }, label);
  return h(
    "header.masthead",
    h("a.brand", { href: "#/", "aria-label": "tachiai" }, icon("seal"), h("span", "tachiai")),
    h(
      "nav",
      link("", t("nav.play")),
      link("tournaments", t("nav.tournaments")),
      link("watch", t("nav.watch")),
      link("leaderboards", t("nav.leaderboards")),
      link("bots", t("nav.bots")),
      link("lab", t("nav.lab")),
    ),
    account.name
      ? h(
          "a.me",
          { href: "#/account", "aria-label": `${account.name}, ${t("account.title")}` },
          icon("person"),
          h("bdi", account.name),
        )
      : signInLink([icon("person"), t("sign_in")], { kind: ".me" }),
  );
}

function footer() {
  function speak(chosen) {
    preferences.update({ language: chosen });
    return loadLanguage();
  }
  const themes = THEMES.map((theme) => [theme, t(`theme.${theme}`)]);
  return h(
    "footer.footer",
    h("p.note", t("footer.credit"), " ", h("a", { href: "/docs" }, t("footer.api"))),
    h(
      ".row",
      menu(t("language"), Object.entries(LANGUAGES), preferences.value.language ?? language, speak),
      menu(t("theme"), themes, preferences.value.theme, (theme) => preferences.update({ theme })),
    ),
  );
}
