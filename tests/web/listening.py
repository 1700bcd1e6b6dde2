"""Counts the page's sounds, and stands in for the notifications that a headless browser lacks."""

_LISTEN = """() => {
  window.heard = { notes: 0, notifications: [] };
  const { start } = OscillatorNode.prototype;
  OscillatorNode.prototype.start = function (when) {
    heard.notes += 1;
    start.call(this, when);
  };
  window.Notification = class {
    static permission = "granted";
    static async requestPermission() {}
    constructor(title) { heard.notifications.push(title); }
    close() {}
  };
  document.hasFocus = () => false;
}"""


def listen(visitor):
    """From now on, as if the visitor had turned to another window."""
    visitor.page.evaluate(_LISTEN)


def heard(visitor):
    return visitor.page.evaluate("heard")
