import { html } from "../../core/screen.js";
import { header, panel } from "../ui/layout.js";
import { upload } from "../ui/upload.js";
import { report } from "./import-report.js";

export function open() {
  const file = upload("/products/import");
  return {
    title: () => "Import",
    view: () => html`${header("Import products and stock")}
    ${panel(
      "A spreadsheet",
      html`<p class="muted">
        A row names the columns: <code>sku</code>, and any of <code>title</code>, <code>price</code>, <code>description</code>,
        <code>imageUrl</code>, <code>category</code>, <code>active</code>, <code>saleOnly</code>, and <code>stock</code> or
        <code>stockDelta</code>. A blank cell leaves its value alone. You see a preview before anything changes.
      </p>
      ${file.form()}`,
    )}
    ${file.outcome({
      report,
      changed: ({ created, updated }) => created + updated,
      label: "Import this file",
      done: html`The file is imported. <a href="#/products">See the products</a>`,
    })}`,
  };
}
