/** Hands a file to the user. */
import { make } from "./dom.js";
import { closeDialog, openDialog } from "./notices.js";

/**
 * Download a file. A Home Screen app on an iPad may silently ignore a download, so there it goes through the share
 * sheet, which opens only from a tap of its own and says whether it worked.
 * @param {File} file
 * @param {() => void} [onSaved] Called once the file is handed over, but not if the browser may have refused it.
 */
export function saveFile(file, onSaved) {
  const isHomeScreenApp = navigator.standalone === true && navigator.maxTouchPoints > 0;
  if (!isHomeScreenApp) {
    download(file);
    return onSaved?.();
  }
  const problem = make("p", { class: "error", role: "alert" });
  const save = make("button", { type: "button", class: "primary icon-download" }, "Save");
  const instead = make("button", { type: "button", hidden: "" }, "Try a download");
  save.onclick = async () => {
    try {
      await navigator.share({ files: [file] });
    } catch ({ name }) {
      const cause = name === "AbortError" ? "the share sheet was closed" : "the browser refused it";
      problem.textContent = `The file was not saved, because ${cause}.`;
      instead.hidden = name === "AbortError";
      return;
    }
    closeDialog();
    onSaved?.();
  };
  instead.onclick = () => {
    download(file);
    problem.textContent = "A download was started. This app may ignore it, so look for the file in Files.";
  };
  const advice = make("p", {}, make("b", {}, file.name), " is ready. Tap Save, and then choose Save to Files.");
  openDialog("Save the file").replaceChildren(advice, problem, make("div", { class: "row" }, save, instead));
}

/** @param {File} file */
function download(file) {
  const href = URL.createObjectURL(file);
  make("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
