/**
 * Draws views. A view is a tree of plain objects, and drawing changes only what differs from the
 * page, so the focus and a tap in progress survive. Text is never parsed as HTML.
 */

/** @typedef {{ tag: string, props: Record<string, unknown>, children: Leaf[] }} Tag */
/** @typedef {Tag | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Leaf[]} View */

const SVG = "http://www.w3.org/2000/svg";
const IS_PROPERTY = /^(on.*|value|checked|selected)$/;

/** @type {WeakMap<Node, Tag>} */
const drawn = new WeakMap();

/**
 * Describes an element. One whose `key` changes is replaced, which restarts its animation.
 * @param {string} selector a tag and its classes, such as "button.primary"
 * @param {Record<string, unknown>} [props] attributes, and handlers such as `onclick`
 * @param {View[]} children
 * @returns {Tag}
 */
export function h(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const className = [...classes, props.class].filter(Boolean).join(" ") || undefined;
  return { tag, props: { ...props, class: className }, children: children.flat() };
}

/**
 * Makes the children of an element match a list of views.
 * @param {Element} parent
 * @param {Leaf[]} views
 */
export function draw(parent, views) {
  while (parent.childNodes.length > views.length) parent.lastChild?.remove();
  views.forEach((view, index) => {
    const old = parent.childNodes[index];
    const node = view instanceof Object ? drawTag(parent, old, view) : drawText(old, view);
    if (!old) parent.append(node);
    else if (node !== old) old.replaceWith(node);
  });
}

/**
 * An absent view is an empty text, so that its siblings keep their places.
 * @param {Node | undefined} old
 * @param {Exclude<Leaf, Tag>} view
 */
function drawText(old, view) {
  const text = view === false ? "" : String(view ?? "");
  return old instanceof Text && old.data === text ? old : new Text(text);
}

/**
 * @param {Element} parent
 * @param {Node | undefined} old
 * @param {Tag} view
 */
function drawTag(parent, old, view) {
  const before = old && drawn.get(old);
  const isSame = before?.tag === view.tag && before.props.key === view.props.key;
  const namespace = view.tag === "svg" ? SVG : parent.namespaceURI;
  const element =
    isSame && old instanceof Element ? old : document.createElementNS(namespace, view.tag);
  const oldProps = isSame ? before.props : {};
  draw(element, view.children);
  for (const name of Object.keys({ ...oldProps, ...view.props })) {
    const value = view.props[name];
    if (IS_PROPERTY.test(name)) {
      if (Reflect.get(element, name) !== value) Reflect.set(element, name, value ?? null);
    } else if (name !== "key" && value !== oldProps[name]) {
      setAttribute(element, name, value);
    }
  }
  drawn.set(element, view);
  return element;
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
function setAttribute(element, name, value) {
  const isAbsent = value === undefined || (value === false && !name.startsWith("aria-"));
  if (isAbsent) element.removeAttribute(name);
  else element.setAttribute(name, String(value));
}

/**
 * The form field that an event came from.
 * @param {Event} event
 */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.target);
