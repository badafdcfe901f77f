/** @type {Translation<typeof import("../en/settings.js")>} */
const texts = {};

export default texts;
