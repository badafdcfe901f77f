package dev.doorbuster.inventory.product;

import dev.doorbuster.common.ledger.Product;
import dev.doorbuster.common.request.Sku;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import dev.doorbuster.common.web.Responses;
import jakarta.validation.Valid;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1")
record ProductRoutes(Catalogue catalogue) {
    @PutMapping("/admin/products/{sku}")
    ResponseEntity<ProductView> put(@PathVariable String sku, @Valid @RequestBody ProductRequest request) {
        Product product = request.toProduct(Sku.require(sku));
        HttpStatus status = catalogue.save(product) ? HttpStatus.CREATED : HttpStatus.OK;
        return ResponseEntity.status(status).body(catalogue.view(product));
    }

    @GetMapping("/admin/products")
    Page<ProductView> listAll(PageQuery page) {
        return catalogue.list(page, true);
    }

    @GetMapping("/admin/products/{sku}")
    ProductView readAny(@PathVariable String sku) {
        return catalogue.read(sku, true);
    }

    @GetMapping("/products")
    ResponseEntity<byte[]> list(PageQuery page) {
        return Responses.cacheable(catalogue.list(page, false));
    }

    @GetMapping("/products/{sku}")
    ResponseEntity<byte[]> read(@PathVariable String sku) {
        return Responses.cacheable(catalogue.read(sku, false));
    }
}
