/** @type {Translation<typeof import("../en/import.js")>} */
const texts = {};

export default texts;
