import { t } from "../texts.js";

/** "SKU mug-2 · article 4711", for a line under a product's name. @param {{sku: string, merchantSku?: string}} product */
export const skusOf = ({ sku, merchantSku }) =>
  t(merchantSku ? "skus.both" : "skus.one", { sku, merchantSku: merchantSku ?? "" });
