// Promotions and their codes.
export default {};
