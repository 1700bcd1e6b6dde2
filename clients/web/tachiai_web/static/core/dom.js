// Describes elements as plain objects, and patches the document to match them. Patching keeps
// focus and lets CSS transitions run. Strings only ever become text nodes and attribute values.

const SVG = "http://www.w3.org/2000/svg";
const LIVE_PROPERTIES = new Set(["value", "checked"]);
const NOT_ATTRIBUTES = new Set(["key", "created"]);
const drawn = new WeakMap();

/**
 * h("button.card", { class: { picked: true }, onclick }, "12")
 *
 * Beside attributes and `on...` handlers, the properties may hold `key` (which sibling this is),
 * `class` (flags), `style` (custom properties) and `created` (called once, with the element).
 */
export function h(selector, ...rest) {
  const [tag, ...classes] = selector.split(".");
  const given = rest[0]?.constructor === Object && !rest[0].tag ? rest.shift() : {};
  const flags = Object.keys(given.class ?? {}).filter((name) => given.class[name]);
  const props = { ...given, class: [...classes, ...flags].join(" ") || null };
  return { tag: tag || "div", props, children: rest };
}

/** Make `parent` hold `children`. Each event handler is called through `run`. */
export function patch(parent, children, run) {
  const wanted = new Map(identified(children, ""));
  const present = new Map();
  for (const node of [...parent.childNodes]) {
    const id = drawn.get(node)?.id;
    if (wanted.has(id)) present.set(id, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [id, child] of wanted) {
    const node = present.get(id) ?? create(parent, child);
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
    update(node, child, run);
    drawn.set(node, { id, props: child.props });
    if (!present.has(id)) child.props?.created?.(node);
  }
}

// An absent child keeps its place in the count, so that its siblings stay who they were.
function* identified(children, path) {
  for (const [index, child] of children.entries()) {
    if (Array.isArray(child)) yield* identified(child, `${path}${index}.`);
    else if (child != null && child !== false) {
      yield [`${path}${child.props?.key ?? index}:${child.tag ?? ""}`, child];
    }
  }
}

function create(parent, { tag }) {
  if (!tag) return document.createTextNode("");
  const vector = tag === "svg" || parent.namespaceURI === SVG;
  return vector ? document.createElementNS(SVG, tag) : document.createElement(tag);
}

function update(node, child, run) {
  if (!child.tag) {
    if (node.data !== String(child)) node.data = child;
    return;
  }
  // Children come first: a select takes only a value that one of its options has.
  patch(node, child.children, run);
  const before = drawn.get(node)?.props ?? {};
  for (const name of Object.keys({ ...before, ...child.props })) {
    const value = child.props[name];
    if (LIVE_PROPERTIES.has(name)) {
      if (node[name] !== value) node[name] = value;
    } else if (value !== before[name] && !NOT_ATTRIBUTES.has(name)) set(node, name, value, run);
  }
}

function set(node, name, value, run) {
  if (name.startsWith("on")) node[name] = value ? (event) => void run(() => value(event)) : null;
  else if (name === "style") {
    for (const [property, to] of Object.entries(value ?? {})) node.style.setProperty(property, to);
  } else if (value == null) node.removeAttribute(name);
  else if (typeof value === "boolean" && !name.startsWith("aria-")) {
    node.toggleAttribute(name, value);
  } else node.setAttribute(name, value);
}
