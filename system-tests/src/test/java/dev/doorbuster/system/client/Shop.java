package dev.doorbuster.system.client;

import static dev.doorbuster.system.harness.Waiting.eventually;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/** The admin's side of one test. It remembers what it created, so that the books can be checked afterwards. */
public final class Shop {
    private final Caller admin = Caller.admin();
    private final Map<String, Sale> sales = new ConcurrentHashMap<>();
    private final List<Product> products = new CopyOnWriteArrayList<>();
    private final Set<Promotion> promotions = ConcurrentHashMap.newKeySet();
    private final Map<String, Set<String>> cartOrdersByBuyer = new ConcurrentHashMap<>();
    private boolean writerPaused;

    public Caller admin() {
        return admin;
    }

    public Product product(int stock) {
        return product(stock, Product.LIST_PRICE);
    }

    public Product product(int stock, long price) {
        Product product = new Product(Caller.unique("sku"), admin);
        product.saving("Sneaker").with("price", String.valueOf(price)).send().is(201);
        if (stock > 0) {
            product.adjustment(stock).send().is(200);
        }
        products.add(product);
        return product;
    }

    /** A sale of the whole stock of a new product. */
    public SaleDraft saleOf(int quantity) {
        return saleOf(quantity, List.of(product(quantity)));
    }

    public SaleDraft saleOf(int quantityEach, List<Product> items) {
        return new SaleDraft(this, items, quantityEach);
    }

    public Cart cartOf(Caller owner) {
        return new Cart(this, owner);
    }

    public PromotionDraft promotion(String type, Product... scope) {
        return new PromotionDraft(this, type, List.of(scope));
    }

    public PromotionDraft percentOff(Number percent, Product... scope) {
        return promotion("PERCENT_OFF", scope).with("percent", percent);
    }

    public PromotionDraft amountOff(long amount, Product... scope) {
        return promotion("AMOUNT_OFF", scope).with("amount", amount);
    }

    public void pauseWriter() {
        setWriterPaused(true);
    }

    public void resumeWriter() {
        setWriterPaused(false);
    }

    /** Checks the books, then ends the sales and promotions so that they cost later tests nothing. */
    public void close() {
        if (writerPaused) {
            resumeWriter();
        }
        try {
            booksBalance();
        } finally {
            sales.values().forEach(Sale::end);
            promotions.forEach(Promotion::delete);
        }
    }

    public void booksBalance() {
        eventually(() -> Books.check(products, sales.values(), Books.cartOrders(admin, cartOrdersByBuyer)));
    }

    Sale watch(Sale sale) {
        return sales.computeIfAbsent(sale.id(), id -> sale);
    }

    Promotion watch(Promotion promotion) {
        promotions.add(promotion);
        return promotion;
    }

    /** The order ids that this buyer's checkouts were answered with. */
    Set<String> promisedTo(Caller buyer) {
        return cartOrdersByBuyer.computeIfAbsent(buyer.name(), name -> ConcurrentHashMap.newKeySet());
    }

    private void setWriterPaused(boolean paused) {
        writerPaused = paused;
        admin.put("/admin/writer").json(Map.of("paused", paused)).send().is(200);
    }
}
