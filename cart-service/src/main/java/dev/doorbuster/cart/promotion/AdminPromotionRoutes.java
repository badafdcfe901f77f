package dev.doorbuster.cart.promotion;

import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.request.IdempotencyKey;
import dev.doorbuster.common.web.Page;
import dev.doorbuster.common.web.PageQuery;
import jakarta.servlet.http.HttpServletResponse;
import jakarta.validation.Valid;
import jakarta.validation.Validator;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

@RestController
@RequestMapping("/api/v1/admin/promotions")
record AdminPromotionRoutes(ManagePromotions manage, ShowPromotions show, GenerateCodes codes, Validator validator) {
    @PostMapping
    @ResponseStatus(HttpStatus.CREATED)
    ObjectNode create(Caller admin, IdempotencyKey key, @RequestBody JsonNode body) {
        return show.of(manage.create(admin, key, definition(body)));
    }

    @GetMapping
    Page<ObjectNode> list(PageQuery page) {
        Page<StoredPromotion> stored = manage.list(page);
        return new Page<>(show.of(stored.items()), stored.nextCursor());
    }

    @GetMapping("/{id}")
    ObjectNode read(@PathVariable String id, HttpServletResponse response) {
        return tagged(manage.read(id), response);
    }

    @PutMapping("/{id}")
    ObjectNode replace(
            @PathVariable String id,
            @RequestBody JsonNode body,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch,
            HttpServletResponse response) {
        return tagged(manage.replace(id, definition(body), ifMatch), response);
    }

    @DeleteMapping("/{id}")
    ObjectNode delete(
            @PathVariable String id,
            @RequestHeader(name = HttpHeaders.IF_MATCH, required = false) @Nullable String ifMatch) {
        return show.of(manage.delete(id, ifMatch));
    }

    /** The order service lists the codes, since it has the exports. */
    @PostMapping("/{id}/codes")
    @ResponseStatus(HttpStatus.CREATED)
    GenerateCodes.Generated generateCodes(
            @PathVariable String id,
            Caller admin,
            IdempotencyKey key,
            @Valid @RequestBody GenerateCodes.Request request) {
        return codes.generate(admin, key, id, request);
    }

    /** With a {@code ResponseEntity}, Spring would answer 304 to this tag, although the uses may have changed. */
    private ObjectNode tagged(StoredPromotion promotion, HttpServletResponse response) {
        response.setHeader(HttpHeaders.ETAG, promotion.tag());
        return show.of(promotion);
    }

    /** Also reads the form that will be stored, so that nothing is stored that cannot be read back. */
    private Definition definition(JsonNode body) {
        return Definition.read(Definition.ofRequest(body).checked(validator).toJson());
    }
}
