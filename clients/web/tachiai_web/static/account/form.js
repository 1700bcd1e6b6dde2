// Forms that a password manager can fill and save.
//
// The inputs keep their own values, which are read on submitting. So a redraw never undoes what a
// manager has filled in, and the page holds no password once the form is gone.

import { account } from "../core/account.js";
import { h } from "../core/dom.js";
import { t } from "../core/language.js";
import { Problem } from "../core/request.js";
import { button, tick } from "../ui/controls.js";
import { showDialog } from "../ui/dialog.js";
import { wordProblem } from "../ui/refusals.js";

let count = 0;

export class Form {
  #id = `form-${count++}`;
  #send;
  /** @type {(() => string) | undefined} */
  #fault;
  #isBusy = false;
  #showsPasswords = false;

  /** @param {Send} send */
  constructor(send) {
    this.#send = send;
  }

  /**
   * @param {Drawn} fields
   * @param {string} deed The submit button's label.
   * @param {() => void} [cancel]
   */
  view(fields, deed, cancel) {
    const onsubmit = (/** @type {SubmitEvent} */ event) => this.#submit(event);
    return h(
      "form.stack",
      { key: this.#id, method: "post", novalidate: true, onsubmit },
      fields,
      this.#fault && h("p.fault", { id: `${this.#id}-fault`, role: "alert" }, this.#fault()),
      h(
        ".row",
        { class: { end: cancel } },
        cancel && button(t("cancel"), cancel),
        h("button.button.primary", { "aria-busy": this.#isBusy || null }, deed),
      ),
    );
  }

  /**
   * @param {string} name
   * @param {string} label
   * @param {Record<string, Json>} props Of the input. `initial` is its value at first.
   */
  field(name, label, { initial = "", ...props } = {}) {
    const id = `${this.#id}-${name}`;
    return h(
      ".field",
      { key: name },
      h("label", { for: id }, label),
      h("input", {
        id,
        name,
        type: "text",
        autocomplete: "off",
        autocapitalize: "none",
        autocorrect: "off",
        spellcheck: "false",
        "aria-describedby": this.#fault && `${this.#id}-fault`,
        oninput: () => {
          this.#fault = undefined;
        },
        created: (/** @type {HTMLInputElement} */ input) => {
          input.defaultValue = initial;
        },
        ...props,
      }),
    );
  }

  /** Tells a password manager whose password the form is about. */
  ownName() {
    const props = { initial: account.name, autocomplete: "username", readonly: true };
    return this.field("username", t("sign_in.name"), props);
  }

  /**
   * @param {"current" | "new"} which The field is named `current-password` or `new-password`.
   * @param {string} label
   */
  password(which, label, autofocus = false) {
    const name = `${which}-password`;
    const type = this.#showsPasswords ? "text" : "password";
    return this.field(name, label, { type, autocomplete: name, required: true, autofocus });
  }

  revealer() {
    return tick(t("password.show"), this.#showsPasswords, (/** @type {boolean} */ shows) => {
      this.#showsPasswords = shows;
    });
  }

  /** @param {SubmitEvent} event */
  async #submit(event) {
    event.preventDefault();
    if (this.#isBusy) return;
    const form = /** @type {HTMLFormElement} */ (event.target);
    const fields = /** @type {Fields} */ (Object.fromEntries(new FormData(form)));
    this.#isBusy = true;
    this.#showsPasswords = false;
    this.#fault = undefined;
    try {
      this.#fault = await this.#send(fields);
    } catch (problem) {
      // A notice would lie behind a dialog. But a key that is gone is the whole page's matter.
      if (!(problem instanceof Problem) || problem.code === "unauthorized") throw problem;
      this.#fault = () => wordProblem(problem);
    } finally {
      this.#isBusy = false;
    }
  }
}

/**
 * Shows a form until it is sent or cancelled, and gives whether it was sent.
 *
 * @param {Api} api
 * @param {{ title: string, deed: string, fields: (form: Form) => Drawn, send: Send }} parts
 */
export async function formDialog(api, { title, deed, fields, send }) {
  /** @type {(answer?: string) => void} */
  let close;
  const form = new Form(async (given) => {
    const fault = await send(given).catch(async (problem) => {
      // Another device has set a password meanwhile, so the form needs a field for it.
      if (problem.code === "password_required") await account.refreshAccess(api);
      throw problem;
    });
    if (!fault) close("sent");
    return fault;
  });
  const content = (/** @type {typeof close} */ closeIt) => {
    close = closeIt;
    return form.view(fields(form), deed, close);
  };
  return (await showDialog(title, content)) === "sent";
}
