// Uploading a file, and the catalogue's import.
export default {};
