package dev.doorbuster.gateway.storefront;

import dev.doorbuster.common.identity.Access;
import dev.doorbuster.common.identity.Caller;
import dev.doorbuster.common.identity.TokenVerifier;
import org.springframework.http.HttpHeaders;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/**
 * Tells the console whether its user may change anything. The console cannot read that from the token, because each
 * shop chooses where its tokens keep their roles.
 */
@RestController
record RoleRoutes(TokenVerifier tokens) {
    record Staff(String id, String role) {}

    @GetMapping("/api/v1/admin/me")
    Staff read(ServerHttpRequest request) {
        Caller caller = tokens.verify(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
        Access.ADMIN_READ.check(caller);
        return new Staff(caller.id(), caller.admin() ? "admin" : "viewer");
    }
}
