import { toast } from "../../ui/toast.js";
import { postOnce } from "../api.js";
import { t } from "../texts.js";
import { changeButton } from "../ui/changes.js";
import { ask } from "../ui/dialog.js";
import { countField } from "../ui/inputs.js";

const MOST_MINUTES = 30 * 24 * 60;

/**
 * @param {string} path of a sale, or of the carts' orders
 * @param {string} text says which orders get more time
 */
export const extendButton = (path, text) =>
  changeButton(t("extend"), () =>
    ask(
      {
        title: t("extend.ask"),
        text,
        confirm: t("extend.confirm"),
        fields: [countField("minutes", t("extend.minutes"), 15, { required: true, max: MOST_MINUTES })],
      },
      async ({ minutes }, occasion) => {
        const body = { seconds: 60 * Number(minutes) };
        const { extended } = await postOnce(`${path}/extend-payments`, body, { occasion });
        toast(t("extend.done", { count: extended }));
      },
    ),
  );
