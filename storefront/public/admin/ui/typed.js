// For a form that follows what is typed into it: it grows a row, fills other fields in, or outlives a reload.
import { html, redraw } from "../../core/screen.js";

/**
 * The form draws each field from `values`, by the field's name. A ticked box is "on", and an unticked one is "".
 * @param {Typed} values at first
 */
export function typedForm(values) {
  /** @type {(changes: Typed, source?: EventTarget) => void} */
  function set(changes, source) {
    Object.assign(values, changes);
    redraw();
    // A field that was typed into ignores the value that it is drawn with. It may now be filled in, or be another row's.
    queueMicrotask(() => {
      for (const input of document.querySelectorAll("input")) {
        if (!input.name || input === source || !input.closest("[data-typed]")) continue;
        if (input.type === "checkbox") input.checked = input.defaultChecked;
        else if (input.value !== input.defaultValue) input.value = input.defaultValue;
      }
    });
  }

  /** @param {{target: HTMLInputElement}} event */
  function note({ target }) {
    if (target.name) set({ [target.name]: target.type === "checkbox" && !target.checked ? "" : target.value }, target);
  }

  return {
    values,
    set,
    /** Goes around the form's fields. @param {unknown} fields */
    watch: (fields) => html`<div class="stack" data-typed @input=${note}>${fields}</div>`,

    /** A field's text without outer spaces, or undefined if it is blank. @param {string} name */
    text: (name) => values[name]?.trim() || undefined,

    /**
     * The numbers of a list's rows, such as those of the fields `category0` and `category1`. The last row is blank, to
     * add to the list. A row that is emptied stays in its place.
     * @param {string[]} names of a row's fields, without the number
     * @param {number} most
     */
    rows(names, most) {
      let count = 0;
      while (names.some((name) => values[name + count] !== undefined)) count++;
      if (count === 0 || names.some((name) => values[name + (count - 1)])) count++;
      return [...Array(Math.min(count, most)).keys()];
    },
  };
}

/** The fields of a list: ["Tea", "Gifts"] gives `category0` and `category1`. @type {(name: string, texts: string[]) => Typed} */
export const numbered = (name, texts) => Object.fromEntries(texts.map((text, i) => [name + i, text]));
