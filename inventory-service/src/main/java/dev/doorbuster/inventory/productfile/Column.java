package dev.doorbuster.inventory.productfile;

import dev.doorbuster.inventory.importing.ColumnNames;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/** What a column of a file of products can mean. Each has its field's name in the API, and the headings of a plain file. */
enum Column {
    SKU(
            "sku",
            "sku, sku code, sku id, product sku, variant sku, seller sku, item sku, product code, item code, item number,"
                    + " item no, article number, article no, part number, product number, code, artikelnummer, référence,"
                    + " 货号, 商品货号, 产品货号, 编码, 商品编码, 产品编码, 编号, 商品编号, 产品编号, 商家编码, sku编码, sku编号,"
                    + " 商品sku, 貨號, 商品編號"),
    TITLE(
            "title",
            "title, name, product, product name, product title, item name, item title, titel, bezeichnung, nom,"
                    + " 名称, 商品, 商品名, 商品名称, 产品名称, 品名, 标题, 商品标题, 名稱, 商品名稱"),
    PRICE(
            "price",
            "price, unit price, list price, retail price, regular price, selling price, variant price, product price,"
                    + " preis, prix, 价格, 商品价格, 单价, 售价, 销售价, 销售价格, 零售价, 一口价, 價格, 售價, 單價"),
    DESCRIPTION(
            "description",
            "description, desc, product description, item description, details, body html, beschreibung,"
                    + " 描述, 商品描述, 产品描述, 详情, 商品详情, 简介, 说明, 說明"),
    IMAGE_URL(
            "imageUrl",
            "imageUrl, image, image link, image src, picture, picture url, photo, photo url, bild,"
                    + " 图片, 商品图片, 图片链接, 图片地址, 图片url, 主图, 圖片"),
    CATEGORIES(
            "categories",
            "category, product category, categories, kategorie, catégorie, 分类, 商品分类, 类别, 商品类别, 类目, 品类, 分類, 類別"),
    ACTIVE(
            "active",
            "active, is active, enabled, published, status, aktiv, actif, 上架, 是否上架, 上架状态, 启用, 是否启用, 状态, 啟用, 狀態"),
    SALE_ONLY("saleOnly", "saleOnly, flash sale only, 仅限秒杀, 仅秒杀, 仅限活动, 秒杀专供, 仅限抢购, 僅限秒殺"),
    STOCK(
            "stock",
            "stock, quantity, qty, inventory, stock quantity, stock qty, stock level, stock count, on hand,"
                    + " quantity on hand, inventory quantity, variant inventory qty, bestand, lagerbestand, quantité,"
                    + " stock on hand, in stock, units in stock, current stock, 当前库存, 现有库存, 实际库存, 总库存,"
                    + " 库存, 库存数量, 库存数, 库存量, 商品库存, 数量, 庫存, 數量"),
    STOCK_DELTA(
            "stockDelta",
            "stockDelta, delta, stock change, stock adjustment, adjustment, quantity change, qty change,"
                    + " 库存变动, 库存变化, 库存增减, 库存调整, 库存增量, 增减数量, 庫存變動"),
    /** This column is not stored. It only has to match the shop's currency. */
    CURRENCY("currency", "currency, currency code, währung, devise, 币种, 货币, 幣別"),

    // A plain file's "Group" or "Size" could mean anything, so only a system's table or the merchant chooses these.
    MERCHANT_SKU("merchantSku"),
    GROUP("group"),
    /** The heading is the option's name. */
    OPTION("option"),
    SHIPPING_PROFILE("shippingProfile"),
    PER_BUYER_LIMIT("perBuyerLimit"),

    // Only a system's table has these.
    /** All options in one cell. */
    OPTIONS("options"),
    OPTION_NAME("optionName"),
    OPTION_VALUE("optionValue"),
    /** A picture that other variants do not inherit. */
    VARIANT_IMAGE_URL("imageUrl"),
    /** Whether the product is shown by itself. It says nothing about a variant. */
    ACTIVE_ALONE("active"),
    /** A "no" means that there are no units. A "yes" gives no count. */
    IN_STOCK("inStock"),
    /** The row's number in the other system. */
    ID("id"),
    TYPE("type"),
    PARENT("parent"),
    VARIANTS("variants"),
    STORE_VIEW("storeView");

    static final ColumnNames<Column> NAMES = new ColumnNames<>(
            Arrays.stream(values()).filter(column -> !column.names.isEmpty()).toArray(Column[]::new),
            column -> column.names);

    /** Those that the parameter {@code map} can name. */
    static final List<Column> CHOICES = List.copyOf(EnumSet.range(SKU, PER_BUYER_LIMIT));

    final String field;
    private final String names;

    Column(String field) {
        this(field, "");
    }

    Column(String field, String names) {
        this.field = field;
        this.names = names;
    }

    /** Tells whether several columns can feed this field together. */
    boolean takesSeveral() {
        return this == CATEGORIES || this == OPTION || this == ACTIVE || this == ACTIVE_ALONE;
    }
}
