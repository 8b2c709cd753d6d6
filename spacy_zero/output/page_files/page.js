function show(event) {
  const zero = event.target.closest(".zero");
  if (!zero) return;
  for (const piece of document.querySelectorAll(".lit")) piece.classList.remove("lit");
  const { from, to, predicate, others } = zero.dataset;
  for (const piece of zero.parentNode.querySelectorAll("[data-at]")) {
    const at = Number(piece.dataset.at);
    if (Number(from) <= at && at < Number(to)) piece.classList.add("lit");
  }
  const [words, confidence] = [...zero.children].map((part) => part.textContent);
  document.getElementById("detail").textContent =
    `${words} ${predicate} (${confidence}). Alternatives: ${others || "none"}`;
}
document.addEventListener("mouseover", show);
document.addEventListener("focusin", show);
