// Names this browser, for the account's list of devices.

import { t } from "../core/language.js";

// The first that matches counts: Edge also says "Chrome", and Chrome also says "Safari".
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser/,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrom|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  ChromeOS: /CrOS/,
  Windows: /Windows/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/** @param {Record<string, RegExp>} signs */
const found = (signs) => Object.keys(signs).find((name) => signs[name].test(navigator.userAgent));

export function deviceLabel() {
  const browser = found(BROWSERS) ?? t("keys.browser");
  const system = found(SYSTEMS);
  // An iPad says that it is a Mac, but no Mac has a touch screen.
  const isPad = system === "Mac" && navigator.maxTouchPoints > 1;
  return system ? t("keys.browser_on", { browser, system: isPad ? "iPad" : system }) : browser;
}
