// Brings a region up to date in place, so that focus, scrolling, typing and a drag all carry on.

const FIELDS = "input:not([type=file]), textarea, select";
const valueOf = (field) => (field.type === "checkbox" ? String(field.checked) : field.value);

function morph(region, html) {
  morphChildren(region, Object.assign(document.createElement("template"), { innerHTML: html }).content);
  for (const field of region.querySelectorAll(FIELDS)) field.served ??= valueOf(field);
}

function morphChildren(live, fresh) {
  const [old, wanted] = [childrenOf(live), childrenOf(fresh)];
  old.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, n) => {
    if (!old[n]) live.append(node);
    else if (old[n].nodeName !== node.nodeName || old[n].name !== node.name) old[n].replaceWith(node);
    else if (node.nodeType === Node.ELEMENT_NODE) morphElement(old[n], node);
    else if (old[n].data !== node.data) old[n].data = node.data;
  });
}

// Here and below, childNodes, attributes, dataset and classList would each make an object for every element.
function childrenOf(parent) {
  const children = [];
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

function morphElement(live, fresh) {
  const value = fresh.matches(FIELDS) ? valueOf(fresh) : null;
  const isEdited = value !== null && valueOf(live) !== (live.sent ?? valueOf(live));
  const isOtherChart = live.getAttribute("data-chart") !== fresh.getAttribute("data-chart");
  for (const name of live.getAttributeNames()) if (!fresh.hasAttribute(name) && name !== "open") live.removeAttribute(name);
  for (const name of fresh.getAttributeNames()) {
    if (live.getAttribute(name) !== fresh.getAttribute(name)) live.setAttribute(name, fresh.getAttribute(name));
  }
  if (isOtherChart) live.replaceChildren(...fresh.childNodes);
  else if (!fresh.matches(".chart-plot")) morphChildren(live, fresh);
  // A field follows the server when the server's value changes, but not if it was edited meanwhile.
  if (value !== null && !isEdited && (value !== live.served || live.nodeName === "SELECT")) {
    if (live.type === "checkbox") live.checked = value === "true";
    else if (live.value !== value) live.value = value;
  }
  if (value !== null) live.served = value;
}
