package dev.doorbuster.inventory.product;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.Responses;
import dev.doorbuster.inventory.search.Category;
import dev.doorbuster.inventory.search.ProductQuery;
import dev.doorbuster.inventory.search.ProductSearch;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
record ProductRoutes(Catalogue catalogue, ProductPages pages, ProductSearch search, CatalogueExport export) {
    @PutMapping("/admin/products/{sku}")
    ResponseEntity<ProductView> put(
            @PathVariable String sku,
            @Valid @RequestBody ProductRequest request,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            @RequestHeader(name = HttpHeaders.IF_NONE_MATCH, required = false) @Nullable String ifNoneMatch) {
        Product product = request.toProduct(Sku.require(sku));
        HttpStatus status =
                catalogue.save(product, ifMatch, "*".equals(ifNoneMatch)) ? HttpStatus.CREATED : HttpStatus.OK;
        ProductView saved = catalogue.view(product);
        return ResponseEntity.status(status).eTag(saved.tag()).body(saved);
    }

    /** Returns null once the export has written its file. */
    @GetMapping("/admin/products")
    @Nullable
    Page<ProductView> listAll(
            @RequestParam Map<String, String> parameters, HttpServletRequest request, HttpServletResponse response)
            throws IOException {
        return export.sendIfWanted(request, response) ? null : pages.page(parameters, true);
    }

    /** With a {@code ResponseEntity}, Spring would answer 304 to this tag, although the stock may have changed. */
    @GetMapping("/admin/products/{sku}")
    ProductView readAny(@PathVariable String sku, HttpServletResponse response) {
        ProductView product = catalogue.read(sku, true);
        response.setHeader(HttpHeaders.ETAG, product.tag());
        return product;
    }

    @GetMapping("/products")
    ResponseEntity<byte[]> list(@RequestParam Map<String, String> parameters) {
        return Responses.cacheable(pages.page(parameters, false));
    }

    @GetMapping("/products/{sku}")
    ResponseEntity<byte[]> read(@PathVariable String sku) {
        return Responses.cacheable(catalogue.read(sku, false));
    }

    record Categories(List<Category> items) {}

    @GetMapping("/categories")
    ResponseEntity<byte[]> categories(@RequestParam Map<String, String> parameters) {
        return Responses.cacheable(new Categories(search.categories(new ProductQuery(parameters, false))));
    }

    @GetMapping("/admin/categories")
    Categories allCategories(@RequestParam Map<String, String> parameters) {
        return new Categories(search.categories(new ProductQuery(parameters, true)));
    }
}
