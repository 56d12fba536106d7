import { h } from "../lib/dom.js";
import { button, linkField } from "../ui/controls.js";
import { saveFile } from "./forms.js";
import { words } from "./words.js";

/** @param {string} name @param {string} code */
export function recoveryCode(name, code) {
  const text = `${words().codeFile(name, document.baseURI)}\n\n${code}\n`;
  const save = () => saveFile("stone-age-recovery-code.txt", text, "text/plain");
  return h(
    "div.fields.recovery-code",
    {},
    h("p", {}, words().keepCode),
    linkField(words().recoveryCode, code),
    button(words().saveCode, save),
  );
}
