package dev.doorbuster.common.identity;

import dev.doorbuster.common.problem.Problem;

/** What a route asks of its caller. The gateway and the services apply the same rule. */
public enum Access {
    PUBLIC,
    SIGNED_IN,
    ADMIN_READ,
    ADMIN_WRITE;

    public static Access of(String method, String path) {
        boolean reads = method.equals("GET") || method.equals("HEAD");
        if (path.startsWith("/api/v1/admin")) {
            return reads ? ADMIN_READ : ADMIN_WRITE;
        }
        boolean shops = path.startsWith("/api/v1/orders") || (!reads && path.startsWith("/api/v1/sales/"));
        return shops ? SIGNED_IN : PUBLIC;
    }

    public void check(Caller caller) {
        if (!caller.admin() && (this == ADMIN_WRITE || (this == ADMIN_READ && !caller.viewer()))) {
            String roles = this == ADMIN_READ ? "admin or viewer" : "admin";
            throw new Problem(403, "FORBIDDEN", "This route needs the role " + roles + ".", 0).raise();
        }
    }
}
