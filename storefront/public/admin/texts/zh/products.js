/** @type {Translation<typeof import("../en/products.js")>} */
const texts = {};

export default texts;
