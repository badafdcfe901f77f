package dev.doorbuster.inventory.productfile;

import static dev.doorbuster.inventory.productfile.CellSyntax.COMMA_LIST;
import static dev.doorbuster.inventory.productfile.CellSyntax.HTML;
import static dev.doorbuster.inventory.productfile.CellSyntax.hiddenIf;
import static dev.doorbuster.inventory.productfile.CellSyntax.list;
import static dev.doorbuster.inventory.productfile.CellSyntax.meaning;
import static dev.doorbuster.inventory.productfile.CellSyntax.replacing;
import static dev.doorbuster.inventory.productfile.CellSyntax.text;
import static dev.doorbuster.inventory.productfile.Column.ACTIVE;
import static dev.doorbuster.inventory.productfile.Column.ACTIVE_ALONE;
import static dev.doorbuster.inventory.productfile.Column.CATEGORIES;
import static dev.doorbuster.inventory.productfile.Column.DESCRIPTION;
import static dev.doorbuster.inventory.productfile.Column.GROUP;
import static dev.doorbuster.inventory.productfile.Column.ID;
import static dev.doorbuster.inventory.productfile.Column.IMAGE_URL;
import static dev.doorbuster.inventory.productfile.Column.IN_STOCK;
import static dev.doorbuster.inventory.productfile.Column.MERCHANT_SKU;
import static dev.doorbuster.inventory.productfile.Column.OPTIONS;
import static dev.doorbuster.inventory.productfile.Column.OPTION_NAME;
import static dev.doorbuster.inventory.productfile.Column.OPTION_VALUE;
import static dev.doorbuster.inventory.productfile.Column.PARENT;
import static dev.doorbuster.inventory.productfile.Column.PER_BUYER_LIMIT;
import static dev.doorbuster.inventory.productfile.Column.PRICE;
import static dev.doorbuster.inventory.productfile.Column.SHIPPING_PROFILE;
import static dev.doorbuster.inventory.productfile.Column.SKU;
import static dev.doorbuster.inventory.productfile.Column.STOCK;
import static dev.doorbuster.inventory.productfile.Column.STORE_VIEW;
import static dev.doorbuster.inventory.productfile.Column.TITLE;
import static dev.doorbuster.inventory.productfile.Column.TYPE;
import static dev.doorbuster.inventory.productfile.Column.VARIANTS;
import static dev.doorbuster.inventory.productfile.Column.VARIANT_IMAGE_URL;
import static dev.doorbuster.inventory.productfile.ShopSystem.cell;

import dev.doorbuster.inventory.productfile.ShopSystem.Variants;
import java.util.List;

/** The shop systems whose files import unedited. A column that a table does not name is read as in a plain file. */
final class ShopSystems {
    private static final String ANY = ".+";
    private static final String BLANK = "";
    private static final String NOT_ZERO = ".*[1-9].*";

    private static final String SALE_PRICE =
            "The sale price is not imported, and the regular price is used. Make a sale or a promotion for it.";
    private static final String UNTRACKED =
            "The old shop did not track this stock. Doorbuster sells only the units that are counted, so check the count.";
    private static final String BACKORDERS =
            "The old shop went on selling without stock. Doorbuster stops when the count is 0.";
    private static final String GIFT_CARD =
            "The gift card becomes an ordinary product. Doorbuster issues no card or code when it is sold.";

    /** A comma inside a URL separates nothing. */
    private static final CellSyntax URL_LIST = list(",\\s*(?=https?://)|,\\s+");

    /** A file that no known system wrote. {@link Column} has the names of its columns. */
    static final ShopSystem PLAIN = ShopSystem.own(null);

    /** A plain file's "Group" or "Merchant SKU" may mean something else, so those headings count only as the API spells them. */
    static final ShopSystem DOORBUSTER = ShopSystem.own("Doorbuster")
            .knownBy("'merchantSku' | 'shippingProfile' | 'perBuyerLimit'")
            .knownBy("'group'", "'options'")
            .knownBy("merchantSku", "group", "options", "saleOnly")
            .reads(MERCHANT_SKU, "merchantSku", ExportCells.TEXT)
            .reads(TITLE, "title", ExportCells.TEXT)
            .reads(DESCRIPTION, "description", ExportCells.TEXT)
            .reads(IMAGE_URL, "imageUrl", ExportCells.TEXT)
            .reads(CATEGORIES, "categories", ExportCells.CATEGORIES)
            .reads(GROUP, "group", ExportCells.TEXT)
            .reads(OPTIONS, "options", ExportCells.OPTIONS)
            .reads(SHIPPING_PROFILE, "shippingProfile", ExportCells.TEXT)
            .reads(PER_BUYER_LIMIT, "perBuyerLimit");

    private static final ShopSystem SHOPIFY = ShopSystem.foreign("Shopify", Variants.SHARE_A_GROUP)
            .knownBy("Body (HTML)", "Variant SKU | Variant Price")
            .knownBy("Handle", "Variant SKU | Variant Price | Option1 Value")
            .knownBy("URL handle", "Option1 value | Published on online store | Inventory quantity | Product image URL")
            .knownBy("URL handle", "Title", "SKU", "Price")
            .reads(GROUP, "Handle | URL handle")
            .reads(SKU, "Variant SKU | SKU")
            .reads(TITLE, "Title")
            .reads(DESCRIPTION, "Body (HTML) | Description", HTML)
            .reads(PRICE, "Variant Price | Price")
            .reads(STOCK, "Variant Inventory Qty | Inventory quantity")
            .reads(ACTIVE, "Published | Published on online store")
            .reads(ACTIVE, "Status", meaning("no", "unlisted"))
            .reads(VARIANT_IMAGE_URL, "Variant Image | Variant image URL")
            .reads(IMAGE_URL, "Image Src | Product image URL")
            .reads(CATEGORIES, "Product Category", replacing("^.*>|^Uncategorized$", ""))
            .reads(CATEGORIES, "Type | Custom Product Type")
            .reads(OPTION_NAME, "Option{n} Name")
            .reads(OPTION_VALUE, "Option{n} Value", meaning("", "Default Title"))
            .warns(GIFT_CARD, cell("Gift Card", "true"))
            .warns(
                    "The old shop did not sell the product in this market. Doorbuster does not hide it for that.",
                    cell("Included / *", "false"))
            .warns(UNTRACKED, cell("Variant Inventory Tracker | Inventory tracker", BLANK))
            .warns(BACKORDERS, cell("Variant Inventory Policy | Continue selling when out of stock", "continue|true"))
            .ignores("*Compare At Price* | Unit price* | Variant Unit Price* | Google Shopping* | *.metafields.*");

    /** WordPress stores "&" as an entity, and WooCommerce puts an apostrophe before what looks like a formula. */
    private static final CellSyntax WOO_TEXT = replacing("^'(?=[-=+@])", "").then(text(HtmlText::unescape));

    /** A line break is written as a backslash and an n. */
    private static final CellSyntax WOO_HTML = replacing("^'(?=[-=+@])", "")
            .then(replacing("(?<!\\\\)\\\\n", "\n"))
            .then(text(html -> HtmlText.of(html, true)));

    private static final CellSyntax WOO_LIST_ITEM = replacing("\\\\,", ",").then(WOO_TEXT);
    private static final String WOO_PRICE = "Regular price | Regulärer Preis | Tarif régulier | Precio normal";
    private static final String WOO_SALE_PRICE = "Sale price | Angebotspreis | Tarif promo | Precio rebajado";
    private static final String WOO_PUBLISHED = "Published | Veröffentlicht | Publié | Publicado";
    private static final String WOO_STOCK = "Stock | Bestand | Lager | Inventario";
    private static final String WOO_IN_STOCK = "In stock? | Vorrätig? | En stock ? | ¿En inventario? | ¿Existencias?";

    /** The headings are in the language of the site: here English, German, French and Spanish. */
    private static final ShopSystem WOOCOMMERCE = ShopSystem.foreign("WooCommerce", Variants.HAVE_A_PARENT_ROW)
            .knownBy(WOO_PRICE, WOO_PUBLISHED + "|" + WOO_IN_STOCK + "| Parent | Images | Attribute 1 value(s)")
            .knownBy("Visibility in catalog")
            .reads(ID, "ID")
            .reads(TYPE, "Type | Typ | Tipo")
            .types("variable(-subscription)?", "grouped|external|bundle|composite")
            .reads(PARENT, "Parent | Übergeordnetes Produkt | Superior")
            .reads(SKU, "SKU | Artikelnummer | UGS")
            .reads(TITLE, "Name | Nom | Nombre", WOO_TEXT)
            .reads(DESCRIPTION, "Description | Beschreibung | Descripción", WOO_HTML)
            .reads(
                    DESCRIPTION,
                    "Short description | Kurzbeschreibung | Description courte | Descripción corta",
                    WOO_HTML)
            .reads(PRICE, WOO_PRICE)
            .reads(STOCK, WOO_STOCK, meaning("", "parent"))
            .reads(IN_STOCK, WOO_IN_STOCK, meaning("", "backorder"))
            .reads(ACTIVE, WOO_PUBLISHED, meaning("no", "('?[-−]1|2)([.,]0+)?"))
            .reads(
                    ACTIVE,
                    "Visibility in catalog | Sichtbarkeit im Katalog | Visibilité dans le catalogue | Visibilidad en el catálogo",
                    hiddenIf("hidden"))
            .reads(IMAGE_URL, "Images | Bilder | Imágenes", URL_LIST)
            .reads(
                    CATEGORIES,
                    "Categories | Kategorien | Catégories | Categorías",
                    list("(?<!\\\\),").then(WOO_LIST_ITEM).then(meaning("", "Uncategorized")))
            .reads(OPTION_NAME, "Attribut* {n} name | Nom de l’attribut {n} | Nombre del atributo {n}", WOO_TEXT)
            .reads(
                    OPTION_VALUE,
                    "Attribute {n} value(s) | Attribut {n} Wert(e) | Valeur(s) de l’attribut {n} | Valor(es) del atributo {n}",
                    WOO_LIST_ITEM)
            .warns(SALE_PRICE, cell(WOO_SALE_PRICE, ANY))
            .warns(
                    "The subscription becomes an ordinary product, which is paid for once.",
                    cell("Type | Typ | Tipo", "subscription(_variation)?(,.*)?"))
            .warns(
                    "The variants shared their product's count. Doorbuster counts each variant, so enter its stock.",
                    cell(WOO_STOCK, "parent"))
            .warns(BACKORDERS, cell("Backorders allowed?", "1|notify"))
            .ignores("Date sale price* | Tax status | Low stock amount | Attribut* | Atributo* | Meta: _unit*");

    /** Version 1 writes "_store", "_type", "_category" and "status". */
    private static final ShopSystem MAGENTO = ShopSystem.foreign("Magento", Variants.HAVE_A_PARENT_ROW)
            .knownBy("sku", "product_online | store_view_code | attribute_set_code | configurable_variations")
            .knownBy("sku", "attribute_set | product_websites")
            .reads(STORE_VIEW, "store_view_code | '_store'")
            .reads(TYPE, "product_type")
            .reads(TYPE, "type")
            .types("configurable( product)?", "(grouped|bundle)( product)?|gift ?card")
            .reads(VARIANTS, "configurable_variations", list("\\|"))
            .reads(SKU, "sku")
            .reads(TITLE, "name", text(HtmlText::unescape))
            .reads(DESCRIPTION, "description", HTML)
            .reads(DESCRIPTION, "short_description", HTML)
            .reads(PRICE, "price")
            .reads(STOCK, "qty")
            .reads(IN_STOCK, "is_in_stock")
            .reads(ACTIVE, "product_online", meaning("no", "2"))
            .reads(ACTIVE, "status", meaning("no", "2"))
            .reads(ACTIVE_ALONE, "visibility", hiddenIf("Not Visible Individually|1"))
            // "/c/a/cap.jpg" names a file in Magento's media folder. It is no path of this shop.
            .reads(IMAGE_URL, "base_image | image", replacing("^/|^no_selection$", ""))
            .reads(CATEGORIES, "categories", COMMA_LIST.then(replacing("^Default Category(/|$)", "")))
            .reads(CATEGORIES, "category", list("\\R"))
            .warns(SALE_PRICE, cell("special_price", ANY))
            .warns(UNTRACKED, cell("manage_stock", "0"), cell("use_config_manage_stock", "0|"))
            .warns(BACKORDERS, cell("allow_backorders", "[12]"), cell("use_config_backorders", "0|"))
            .warns("Custom options, and what they add to the price, are not imported.", cell("custom_options", ANY))
            .ignores(
                    "special_price_* | map_* | msrp_* | use_config_* | *_qty | *qty_* | notify_on_stock_below | bundle_*")
            .ignores(
                    "deferred_stock_update | hide_from_product_page | gift_message_available | configurable_variation_*");

    private static final String PRESTA_GROSS_PRICE = "Price tax included | Price (tax incl.) | Final price";
    private static final String PRESTA_NET_PRICE = "Price tax excluded* | Price (tax excl.) | Base price";
    private static final String PRESTA_STATUS =
            "PrestaShop 1.7 writes 1 here for \"sold out\", not for \"active\". It is read as \"active\", so check which"
                    + " products are hidden, or ignore the column.";

    /** This covers both the file that PrestaShop imports and the shorter one that its list of products exports. */
    private static final ShopSystem PRESTASHOP = ShopSystem.foreign("PrestaShop", Variants.UNLINKED)
            .knownBy("Price tax excluded* | Price tax included | Active (0/1)")
            .knownBy("Reference", "Price (tax excl.) | Price (tax incl.) | Final price")
            .reads(ID, "Product ID | ID")
            .reads(SKU, "Reference #")
            .reads(TITLE, "Name")
            .reads(DESCRIPTION, "Description", HTML)
            .reads(DESCRIPTION, "Summary | Short description", HTML)
            .reads(PRICE, PRESTA_GROSS_PRICE)
            .reads(PRICE, PRESTA_NET_PRICE)
            .reads(STOCK, "Quantity")
            .reads(ACTIVE, "Active (0/1) | Status")
            .reads(ACTIVE, "Visibility", hiddenIf("none"))
            .reads(ACTIVE, "Available for order*", hiddenIf("0"))
            .reads(IMAGE_URL, "Image URLs* | Image", URL_LIST)
            .reads(CATEGORIES, "Categories*", list(","))
            .reads(CATEGORIES, "Category")
            .warns(
                    "The price excludes tax, and is imported as it stands. Check that it is what shoppers should pay.",
                    cell(PRESTA_NET_PRICE, ANY),
                    cell(PRESTA_GROSS_PRICE, BLANK))
            .warns(PRESTA_STATUS, cell("Status", "0"), cell("Quantity", "[1-9].*"), cell("Price (tax excl.)", ANY))
            .warns(PRESTA_STATUS, cell("Status", "1"), cell("Quantity", "0|-.*"), cell("Price (tax excl.)", ANY))
            .warns(BACKORDERS, cell("Out of stock*", "1"))
            .warns(SALE_PRICE, cell("Discount amount", NOT_ZERO))
            .warns(SALE_PRICE, cell("Discount percent", NOT_ZERO))
            .ignores(
                    "Unit price | Wholesale price | Cost price | On sale* | Discount from* | Discount to* | Show price*")
            .ignores("Minimal quantity | Low stock* | *email* | Text when* | Delivery time* | Product available date")
            .ignores("Available online only* | Advanced stock* | Depends on stock | Delete existing*");

    /** Every version that spells this heading with a small "b" exports cents. */
    private static final ShopSystem EARLY_MEDUSA =
            medusa().knownBy("Product Handle", "'Variant Allow backorder'").pricesInMinorUnits();

    /** Version 1 went on exporting cents until April 2023, and its headings stayed the same when that ended. */
    private static final ShopSystem MEDUSA = medusa().knownBy(
                    "Product Handle", "Variant SKU | Variant Title | Product Status")
            .knownBy("Product Title", "Variant SKU", "Product Status | Variant Price {currency}")
            .warns(
                    "Until April 2023, Medusa exported prices in cents. Here 1200 is read as 1200.00, so check the prices.",
                    cell("Price *", "\\d{3,}"));

    /** A heading may end in a language, as in "name:en". The first such column is read. */
    private static final ShopSystem VENDURE = ShopSystem.foreign("Vendure", Variants.FOLLOW_THEIR_PRODUCT)
            .knownBy("sku", "optionGroups* | variantFacets* | variantAssets")
            .reads(GROUP, "slug*")
            .reads(SKU, "sku")
            .reads(TITLE, "name*")
            .reads(DESCRIPTION, "description*", HTML)
            .reads(PRICE, "price")
            .reads(STOCK, "stockOnHand")
            .reads(VARIANT_IMAGE_URL, "variantAssets", list("\\|"))
            .reads(IMAGE_URL, "assets", list("\\|"))
            .reads(CATEGORIES, "facets*", list("\\|").then(replacing("(?is)^category:(.*)|^.*", "$1")))
            .reads(OPTION_NAME, "optionGroups*", list("\\|").then(replacing(":.*", "")))
            .reads(OPTION_VALUE, "optionValues*", list("\\|"))
            .warns(UNTRACKED, cell("trackInventory", "false"));

    private static final List<ShopSystem> KNOWN =
            List.of(EARLY_MEDUSA, MEDUSA, SHOPIFY, WOOCOMMERCE, MAGENTO, PRESTASHOP, VENDURE, DOORBUSTER);

    private ShopSystems() {}

    /** Version 1 writes "Price USD" and "Option 1 Name". Version 2 puts "Variant" before them. */
    private static ShopSystem medusa() {
        return ShopSystem.foreign("Medusa", Variants.SHARE_A_GROUP)
                .reads(GROUP, "Product Handle")
                .reads(GROUP, "Product Id")
                .reads(SKU, "Variant SKU")
                .reads(TITLE, "Product Title")
                .reads(DESCRIPTION, "Product Description", replacing("\\\\n", "\n"))
                .reads(PRICE, "Variant Price {currency} | Price {currency}")
                .reads(PRICE, "Variant Price * [{currency}] | Price * [{currency}]")
                .reads(STOCK, "Variant Inventory Quantity")
                .reads(ACTIVE, "Product Status", meaning("no", "proposed|rejected"))
                .reads(IMAGE_URL, "Product Thumbnail")
                .reads(IMAGE_URL, "Product Image 1 | Product Image 1 Url | Image 1 Url")
                .reads(CATEGORIES, "Product Category {n} Name")
                .reads(CATEGORIES, "Product Collection Title")
                .reads(OPTION_NAME, "Variant Option {n} Name | Option {n} Name")
                .reads(OPTION_VALUE, "Variant Option {n} Value | Option {n} Value", meaning("", "Default option value"))
                .warns(GIFT_CARD, cell("Product Is Giftcard", "true"))
                .warns(UNTRACKED, cell("Variant Manage Inventory", "false"))
                .warns(BACKORDERS, cell("Variant Allow Backorder", "true"))
                .ignores("Variant Price * | Price * | Product Discountable | *Sales Channel*");
    }

    static ShopSystem thatWrote(List<Heading> header) {
        return KNOWN.stream().filter(system -> system.wrote(header)).findFirst().orElse(PLAIN);
    }
}
