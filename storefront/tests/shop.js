import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";

export const unique = (prefix) => `${prefix}-${randomUUID().slice(0, 8)}`;

/** The time `ms` from now, as the API takes it. */
export const inMs = (ms) => new Date(Date.now() + ms).toISOString();

export const ADDRESS = { name: "Ann Lee", line1: "1 High St", city: "Leeds", country: "GB" };

/** Sets a test's scene through the public API, and takes down what would be in other tests' way. */
export class Shop {
  #url;
  #admin;
  #undo = [];

  static async open(url) {
    const shop = new this();
    shop.#url = url;
    shop.#admin = await shop.token("browser-tests", true);
    return shop;
  }

  async token(name, admin = false) {
    return (await this.call(undefined, "POST", "/demo/tokens", { name, admin })).token;
  }

  async call(token, method, path, body) {
    const headers = {
      "Content-Type": "application/json",
      "Idempotency-Key": randomUUID(),
      ...(token && { Authorization: `Bearer ${token}` }),
    };
    for (let tried = 1; ; tried++) {
      const response = await fetch(`${this.#url}/api/v1${path.replace("/api/v1", "")}`, {
        method,
        headers,
        body: JSON.stringify(body),
      });
      const answer = response.status === 204 ? undefined : await response.json();
      if (response.ok) return answer;
      if (!response.headers.has("Retry-After") || tried === 10)
        throw new Error(`${method} ${path}: ${JSON.stringify(answer)}`);
      await setTimeout(1000 * response.headers.get("Retry-After"));
    }
  }

  admin(method, path, body) {
    return this.call(this.#admin, method, `/admin${path}`, body);
  }

  async product({ stock = 10, sku = unique("web"), ...fields } = {}) {
    const product = await this.admin("PUT", `/products/${sku}`, { title: unique("Kite"), price: 2000, ...fields });
    if (stock) await this.admin("POST", `/products/${sku}/adjustments`, { delta: stock, reason: "test" });
    return product;
  }

  /** The variants of one new product, each as `{ options, ...fields }`. They are made in this order. */
  async group(title, variants) {
    const group = unique("group");
    const products = [];
    for (const fields of variants) products.push(await this.product({ title, group, ...fields }));
    return products;
  }

  /** One item for each of `products`, at 5.00. Without them, it makes a product for each title. */
  async sale({ products, titles = [unique("Kite")], quantity = 1, imageUrl, startsInMs, ...terms } = {}) {
    products ??= await Promise.all(titles.map((title) => this.product({ title, imageUrl, stock: quantity })));
    const items = products.map(({ sku }) => ({ sku, price: 500, quantity }));
    return this.endLater(
      await this.admin("POST", "/sales", {
        items,
        startsAt: startsInMs && inMs(startsInMs),
        endsAt: inMs(7_200_000),
        ...terms,
      }),
    );
  }

  /** Runs `undo` when the test is over. */
  later(undo) {
    this.#undo.push(undo);
  }

  endLater(sale) {
    this.#undo.push(() => this.admin("POST", `/sales/${sale.id}/end`));
    return sale;
  }

  async promotion(terms) {
    const promotion = await this.admin("POST", "/promotions", terms);
    this.#undo.push(() => this.admin("DELETE", `/promotions/${promotion.id}`));
    return promotion;
  }

  /** Sets the shop's name, logo and the like, until the test is over. */
  async settings(settings) {
    const before = await this.admin("GET", "/shop");
    this.#undo.push(() => this.admin("PUT", "/shop", before));
    await this.admin("PUT", "/shop", settings);
  }

  /** Gives the URL of the uploaded picture. */
  async upload(png) {
    const headers = { Authorization: `Bearer ${this.#admin}`, "Content-Type": "image/png" };
    const response = await fetch(`${this.#url}/api/v1/admin/images`, { method: "POST", headers, body: png });
    if (!response.ok) throw new Error(`POST /admin/images: ${await response.text()}`);
    return (await response.json()).url;
  }

  /** Gives the profile's name. All tests write to one profile, since one that a product names cannot be deleted. */
  async shippingProfile(rates) {
    return (await this.admin("PUT", "/shipping-profiles/browser-tests", { rates })).name;
  }

  /** Someone with `lines` in their cart, such as `[{ sku, quantity }]`. */
  async buyer(lines = [], name = unique("ann")) {
    const token = await this.token(name);
    const call = (method, path, body) => this.call(token, method, path, body);
    for (const { sku, quantity = 1 } of lines) await call("POST", "/cart/items", { sku, quantity });
    return {
      name,
      call,
      orders: async () => (await call("GET", "/orders")).items,
      checkOut: async (shippingAddress = ADDRESS) => {
        const { total } = await call("POST", "/cart/quote", { shippingAddress });
        return this.storedOrder(token, await call("POST", "/cart/checkout", { expectedTotal: total, shippingAddress }));
      },
    };
  }

  /** Another buyer takes a unit. Resolves, once the order is stored, with ways to go on. */
  async rivalBuys(sale, name = unique("rival")) {
    const token = await this.token(name);
    const { purchaseUrl } = await this.call(token, "POST", `/sales/${sale.id}/entry`);
    return this.storedOrder(
      token,
      await this.call(token, "POST", purchaseUrl, { sku: sale.items[0].sku, quantity: 1 }),
    );
  }

  /** Another buyer takes a ticket in a queue or a waiting list. Resolves with their token. */
  async rivalWaits(sale, sku = sale.items[0].sku) {
    const token = await this.token(unique("rival"));
    await this.call(token, "POST", `/sales/${sale.id}/waitlist`, { sku });
    return token;
  }

  /** Waits until a buyer's order is stored, and resolves with ways to go on. */
  async storedOrder(token, { orderId }) {
    const order = (method, path = "") => this.call(token, method, `/orders/${orderId}${path}`);
    while ((await order("GET")).status === "QUEUED") await setTimeout(100);
    return {
      id: orderId,
      cancel: () => order("POST", "/cancel"),
      pay: async (outcome = "succeeded") =>
        fetch((await order("POST", "/payments")).payUrl, {
          method: "POST",
          body: new URLSearchParams({ outcome }),
        }),
    };
  }

  async ordersOf(sale) {
    return (await this.admin("GET", `/orders?saleId=${sale.id}`)).items;
  }

  async pauseWriter() {
    const resume = () => this.admin("PUT", "/writer", { paused: false });
    this.#undo.push(resume);
    await this.admin("PUT", "/writer", { paused: true });
    return resume;
  }

  async close() {
    await Promise.all(this.#undo.map((undo) => undo()));
  }
}
