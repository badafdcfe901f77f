import { action } from "../../core/action.js";
import { config } from "../../core/config.js";
import { Complaint } from "../../core/http.js";
import { html, nothing } from "../../core/screen.js";
import { field, submitted } from "../../ui/form.js";
import { loaded } from "../../ui/states.js";
import { toast } from "../../ui/toast.js";
import { compared } from "../conflict/fields.js";
import { editable } from "../editable.js";
import { keptOverReload, reloadKeeping } from "../pictures/hosts.js";
import { pictureField } from "../pictures/picture-field.js";
import { t } from "../texts.js";
import { editForm } from "../ui/changes.js";
import { textArea } from "../ui/inputs.js";
import { header, listed, panel } from "../ui/layout.js";
import { numbered, typedForm } from "../ui/typed.js";

const MOST_LINKS = 8;

/** @param {Visit} visit */
export function open({ signal }) {
  /** @type {Editable<Shop>} */
  const shop = editable("/shop", signal);
  /** @type {(() => unknown) | undefined} */
  let form;
  if (keptOverReload()) toast(t("settings.saved"));
  const title = () => t("settings.title");
  return {
    title,
    view: () => html`${header(title())}${loaded(shop, (stored) => (form ??= settingsForm(shop, stored, signal))())}`,
  };
}

/** @type {(shop: Editable<Shop>, stored: Shop, signal: AbortSignal) => () => unknown} */
function settingsForm(shop, { name, logoUrl, links = [], imageOrigins = [] }, signal) {
  const typed = typedForm({
    name,
    logoUrl,
    ...numbered(
      "linkTitle",
      links.map((link) => link.title),
    ),
    ...numbered(
      "linkUrl",
      links.map((link) => link.url),
    ),
  });
  const logo = pictureField(typed, "logoUrl");
  const saving = action();
  const linkRows = () => typed.rows(["linkTitle", "linkUrl"], MOST_LINKS);
  const filledRows = () => linkRows().filter((i) => typed.text(`linkTitle${i}`) ?? typed.text(`linkUrl${i}`));

  const save = submitted(saving, async (values) => {
    const body = {
      name: values.name,
      links: filledRows().map((i) => ({ title: values[`linkTitle${i}`], url: values[`linkUrl${i}`] })),
      imageOrigins: [
        ...new Set(
          values.imageOrigins
            ?.split(/[\s,，]+/)
            .filter(Boolean)
            .map(toOrigin),
        ),
      ],
      logoUrl: await logo.address(),
    };
    await shop.save(body, [
      compared.text("name", t("settings.name")),
      compared.text("logoUrl", t("settings.logo")),
      compared.custom(["links"], t("settings.links"), (/** @type {Shop} */ { links = [] }) =>
        links.map(({ title, url }) => `${title}: ${url}`).join("\n"),
      ),
      compared.entries("imageOrigins", t("settings.hosts")),
    ]);
    reloadKeeping("saved", signal);
  });

  /** @param {number} i */
  function linkRow(i) {
    const place = filledRows().indexOf(i);
    /** @type {(name: string, part: string) => import("../../ui/form.js").FieldOptions} */
    const options = (name, part) => ({
      value: typed.values[name + i],
      required: place >= 0,
      path: `links[${place}].${part}`,
    });
    return html`<div class="pair">
      ${field(`linkTitle${i}`, t("settings.linkTitle", { number: i + 1 }), { ...options("linkTitle", "title"), maxLength: 64, placeholder: t("settings.linkExample") })}
      ${field(`linkUrl${i}`, t("settings.linkUrl", { number: i + 1 }), { ...options("linkUrl", "url"), maxLength: 2048, placeholder: "https://" })}
    </div>`;
  }

  const operators =
    config.imageOrigins?.filter((each) => !imageOrigins.includes(each) && !logoUrl?.startsWith(each)) ?? [];

  return () =>
    editForm(
      { saving, save, label: t("settings.save") },
      typed.watch([
        panel(
          t("settings.name"),
          field("name", t("name"), { value: typed.values.name, maxLength: 64, hint: t("settings.nameHint") }),
        ),
        panel(t("settings.logo"), logo.view(t("settings.logo"))),
        panel(
          t("settings.links"),
          html`<p class="muted small">${t("settings.linksHint")}</p>${linkRows().map(linkRow)}`,
        ),
        panel(
          t("settings.otherHosts"),
          html`${textArea("imageOrigins", t("settings.hosts"), imageOrigins.join("\n"), t("settings.hostsHint"))}
          ${operators.length ? html`<p class="muted small">${t("settings.operatorsHosts", { hosts: listed(operators) })}</p>` : nothing}`,
        ),
      ]),
    );
}

/** Both "cdn.example" and "https://cdn.example/mug.jpg" give "https://cdn.example". @param {string} typed */
function toOrigin(typed) {
  const text = typed.includes("://") ? typed : `https://${typed}`;
  const address = URL.canParse(text) && new URL(text);
  if (!address || !/^https?:$/.test(address.protocol) || typed.startsWith("/")) {
    throw new Complaint(t("settings.noHost", { text: typed }), "imageOrigins");
  }
  return address.origin;
}
