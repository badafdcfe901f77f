package dev.doorbuster.order.shippingprofile;

import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.shipping.ShippingProfile;
import dev.doorbuster.common.shipping.ShippingProfiles;
import jakarta.validation.Valid;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/v1/admin/shipping-profiles")
record ProfileRoutes(ShippingProfiles profiles, ManageProfiles manage) {
    record All(List<ShippingProfile> items) {}

    @GetMapping
    All list() {
        return new All(profiles.all());
    }

    @GetMapping("/{name}")
    ResponseEntity<ShippingProfile> read(@PathVariable String name) {
        return tagged(HttpStatus.OK, manage.get(name));
    }

    @PutMapping("/{name}")
    ResponseEntity<ShippingProfile> save(
            @PathVariable String name,
            @Valid @RequestBody ProfileRequest request,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch) {
        ShippingProfile profile = request.toProfile(name);
        return tagged(manage.save(profile, ifMatch) ? HttpStatus.CREATED : HttpStatus.OK, profile);
    }

    @DeleteMapping("/{name}")
    ShippingProfile delete(
            @PathVariable String name,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch) {
        return manage.delete(name, ifMatch);
    }

    private static ResponseEntity<ShippingProfile> tagged(HttpStatus status, ShippingProfile profile) {
        return ResponseEntity.status(status).eTag(EntityTag.of(profile)).body(profile);
    }
}
