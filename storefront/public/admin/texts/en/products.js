// Products, their variants, pictures and stock.
export default {};
