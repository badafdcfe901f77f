// The shop's settings.
export default {};
