/** @type {Translation<typeof import("../en/sale-form.js")>} */
const texts = {};

export default texts;
