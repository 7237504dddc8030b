// Runs inline in every embed. A sandboxed frame on a host that sends no CORS header cannot load modules, and all of
// this must work there too: the options in the address, the frame's height, and the site's address as text.
(() => {
  const page = document.documentElement;
  const options = new URLSearchParams(location.search);
  const sandboxed = self.origin === "null";
  for (const name of ["theme", "rows"]) if (options.has(name)) page.dataset[name] = options.get(name);
  page.toggleAttribute("data-sandboxed", sandboxed);

  /** @param {string} href */
  function showAddress(href) {
    const link = document.querySelector("[data-address]");
    link.textContent = sandboxed ? href : `Tableside · ${href.replace(/^https?:\/\//, "")}`;
    if (sandboxed) link.removeAttribute("href");
    else link.href = href;
  }

  /** Show a spell's figures at `?level=`. The page holds the usual levels; for any other, embed.js asks Python. */
  function showLevel() {
    const [level, form] = [options.get("level"), document.querySelector(".scales")];
    if (!level || !form) return;
    const figures = [...form.querySelectorAll("template")].find((each) => each.dataset.level === level);
    form.querySelector("[name=level]").value = level;
    form.querySelector("[data-slot=scales]").replaceChildren(figures?.content.cloneNode(true) ?? "");
    form.toggleAttribute("data-at-level", Boolean(figures));
  }

  function postHeight() {
    const height = Math.ceil(document.body.getBoundingClientRect().height);
    const closed = Boolean(document.querySelector(".sealed"));
    parent.postMessage({ type: "tableside:height", height, closed }, "*");
  }

  document.addEventListener("readystatechange", () => {
    if (document.readyState !== "interactive") return;
    const path = (location.origin + location.pathname).slice(document.baseURI.length);
    const what = path.replace(/^embed\/|index\.html$/g, "");
    showAddress(document.baseURI + (what === "shared/" ? "" : what === "dice/" ? what : `ref/${what}`));
    const title = document.querySelector("[data-title]");
    if (title && options.get("title")) title.textContent = document.title = options.get("title").slice(0, 200);
    showLevel();
    new ResizeObserver(postHeight).observe(document.body);
    // A browser tells a frame of no new size while it is off the screen.
    new MutationObserver(postHeight).observe(document.querySelector("main"), { childList: true, subtree: true });
  });

  // The wiki script says that it will keep this frame at its full height, and whether the page is light or dark.
  addEventListener("message", ({ source, data }) => {
    if (source !== parent || data?.type !== "tableside:wiki") return;
    page.toggleAttribute("data-hosted", !sandboxed);
    if (!options.has("theme")) page.dataset.theme = data.theme === "dark" ? "dark" : "light";
    postHeight();
  });

  // A sandboxed frame may open no window, so a link shows where it leads.
  document.addEventListener("click", (event) => {
    const link = event.target.closest("a[href]:not([data-note])");
    if (!link || !sandboxed) return;
    event.preventDefault();
    showAddress(link.href);
    const address = document.querySelector("[data-address]");
    getSelection().selectAllChildren(address);
    address.scrollIntoView({ block: "nearest" });
  });

  addEventListener("load", () => {
    if (page.hasAttribute("data-started") || !document.querySelector("[data-act]")) return;
    const notice = Object.assign(document.createElement("p"), { className: "notice" });
    notice.textContent = "This frame cannot roll here. Open the address below to roll.";
    document.querySelector("[data-notices]").append(notice);
  });
})();
