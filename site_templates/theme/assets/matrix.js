// Names the pair under the pointer in the matrix, and opens its comparison on a click.
"use strict";

for (const svg of document.querySelectorAll(".window svg")) {
  const links = [...svg.querySelectorAll("a")]; // down the diagonal
  const [first, second] = links.map((link) => link.firstElementChild.y.baseVal[0].value);
  const message = document.querySelector(".viewer output");

  function pairAt({ clientX, clientY }) {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(svg.getScreenCTM().inverse());
    const [row, column] = [y, x].map((value) => Math.floor(value / (second - first)));
    return column >= 0 && column < row && row < links.length ? [links[row], links[column]] : [];
  }

  svg.addEventListener("pointermove", (event) => {
    const [row, column] = pairAt(event);
    message.value = row ? `Row: ${row.textContent}. Column: ${column.textContent}.` : "";
  });
  svg.addEventListener("click", (event) => {
    const [a, b] = pairAt(event).map((link) => link.href.baseVal.split("/").at(-2));
    if (!a || event.defaultPrevented) return;
    location.assign(`${document.body.dataset.root}compare/index.html?${new URLSearchParams({ a, b })}`);
  });
}
