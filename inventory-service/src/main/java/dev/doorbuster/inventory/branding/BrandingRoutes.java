package dev.doorbuster.inventory.branding;

import dev.doorbuster.common.branding.Branding;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.web.Responses;
import jakarta.validation.Valid;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RestController;

@RestController
record BrandingRoutes(BrandingTable table) {
    @GetMapping("/api/v1/admin/shop")
    ResponseEntity<Branding> read() {
        return tagged(table.read());
    }

    @PutMapping("/api/v1/admin/shop")
    ResponseEntity<Branding> replace(
            @Valid @RequestBody Branding branding,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch) {
        table.replace(branding, ifMatch);
        return tagged(branding);
    }

    /** It needs no token, since the gateways show all of it to every shopper. */
    @GetMapping(Branding.INTERNAL_PATH)
    ResponseEntity<byte[]> readForGateway() {
        return Responses.cacheable(table.read());
    }

    private static ResponseEntity<Branding> tagged(Branding branding) {
        return ResponseEntity.ok().eTag(EntityTag.of(branding)).body(branding);
    }
}
