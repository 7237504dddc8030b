/** Writes the file that campaign/backup.py reads. It needs no Python, so that data can be rescued when that fails. */

// What undoes a restore is left out, or each backup would hold the one before it.
const LEFT_OUT = "before-restore";
const CRC_TABLE = Int32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = (byte >>> 1) ^ (byte & 1 && 0xedb88320);
  return byte;
});

/**
 * @param {number} sum
 * @param {string} json
 * @returns {number} The CRC-32 carried on over this JSON, with all but ASCII escaped as Python escapes it.
 */
function summed(sum, json) {
  const ascii = json.replace(/[^ -~]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
  for (let at = 0; at < ascii.length; at++) sum = CRC_TABLE[(sum ^ ascii.charCodeAt(at)) & 255] ^ (sum >>> 8);
  return sum;
}

/**
 * @param {import("./database.js").Changes} texts
 * @param {() => void} [onProgress] Is called now and then, since hundreds of megabytes take a while.
 * @returns {{file: File, made: string}} `made` is the local date and time, such as "2026-03-14 20:05".
 */
export function backupFile(texts, onProgress) {
  const local = new Date(Date.now() - new Date().getTimezoneOffset() * 60_000);
  const made = local.toISOString().slice(0, 16).replace("T", " ");
  const keys = Object.keys(texts).filter((key) => key !== LEFT_OUT && texts[key] !== null);
  let sum = summed(-1, `["${made}", [`);
  const lines = keys.sort().map((key, at) => {
    const [name, text] = [JSON.stringify(key), JSON.stringify(texts[key])];
    sum = summed(sum, `${at ? ", " : ""}[${name}, ${text}]`);
    if (at % 500 === 499) onProgress?.();
    return `${at ? "," : ""}\n  ${name}: ${text}`;
  });
  const checksum = (~summed(sum, "]]") >>> 0).toString(16).padStart(8, "0");
  const head = JSON.stringify({ format: "tableside-backup", version: 1, made, checksum }, null, 1).slice(0, -2);
  const parts = [`${head},\n "texts": {`, ...lines, "\n }\n}\n"];
  return { file: new File(parts, `tableside-backup-${made.slice(0, 10)}.json`, { type: "application/json" }), made };
}
