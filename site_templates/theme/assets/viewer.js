// Pan, zoom and find in a large diagram. The window scrolls natively, so keys and touch just work.
"use strict";

for (const viewer of document.querySelectorAll(".viewer")) {
  const [LEAST_LEGIBLE, LARGEST] = [0.7, 3];
  const pane = viewer.querySelector(".window");
  const svg = pane.querySelector("svg");
  const tools = viewer.querySelector("form");
  const message = tools.querySelector("output");
  const links = new Map([...svg.querySelectorAll("a")].map((link) => [link.textContent, link]));
  const { width, height } = svg.viewBox.baseVal;
  let scale = 1;

  const whole = () => Math.min(pane.clientWidth / width, (0.8 * innerHeight - 4) / height, 1);

  // The point of the diagram under (x, y) stays there.
  function zoom(to, x = pane.clientWidth / 2, y = pane.clientHeight / 2) {
    const factor = Math.min(Math.max(to, whole()), LARGEST) / scale;
    const [left, top] = [(pane.scrollLeft + x) * factor - x, (pane.scrollTop + y) * factor - y];
    scale *= factor;
    svg.style.width = `${width * scale}px`;
    svg.style.height = `${height * scale}px`;
    pane.scrollTo(left, top);
  }

  function find(typed) {
    svg.querySelector(".found")?.classList.remove("found");
    const [match] = searchHeadwords(typed, [...links.keys()].map((form) => [form, "", []]));
    message.value = match || !typed.trim() ? "" : message.dataset.none;
    if (!match) return;
    const link = links.get(match.form);
    link.classList.add("found");
    zoom(Math.max(scale, 1));
    const [target, frame] = [link, pane].map((element) => element.getBoundingClientRect());
    const centre = ({ x, y, width, height }) => [x + width / 2, y + height / 2];
    pane.scrollBy(...centre(target).map((value, n) => value - centre(frame)[n]));
  }

  tools.addEventListener("submit", (event) => event.preventDefault());
  tools.elements.find.addEventListener("input", (event) => find(event.target.value));
  tools.addEventListener("click", ({ target: { dataset } }) => {
    if (dataset.zoom) zoom(dataset.zoom === "fit" ? whole() : scale * dataset.zoom);
  });
  pane.addEventListener("keydown", ({ key }) => {
    const factor = { "+": 1.25, "=": 1.25, "-": 0.8 }[key];
    if (factor) zoom(scale * factor);
  });
  pane.addEventListener("wheel", (event) => {
    if (!event.ctrlKey && !event.metaKey) return; // a pinch on a trackpad arrives as Ctrl + wheel
    event.preventDefault();
    const frame = pane.getBoundingClientRect();
    zoom(scale * Math.exp(-event.deltaY / 300), event.clientX - frame.x, event.clientY - frame.y);
  });

  let dragged = 0;
  pane.addEventListener("pointerdown", () => (dragged = 0));
  pane.addEventListener("dragstart", (event) => event.preventDefault());
  svg.addEventListener("pointermove", ({ pointerType, buttons, movementX, movementY }) => {
    if (pointerType !== "mouse" || buttons !== 1) return;
    dragged += Math.abs(movementX) + Math.abs(movementY);
    pane.scrollBy(-movementX, -movementY);
  });
  // The end of a drag is no click on whatever lies beneath it.
  pane.addEventListener("click", (event) => event.detail && dragged > 4 && event.preventDefault(), true);

  zoom(Math.min(1, Math.max(pane.clientWidth / width, LEAST_LEGIBLE)), 0, 0);
}
