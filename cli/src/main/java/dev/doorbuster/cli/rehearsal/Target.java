package dev.doorbuster.cli.rehearsal;

import dev.doorbuster.cli.host.Failure;
import dev.doorbuster.cli.rehearsal.crowd.PaymentProvider;
import dev.doorbuster.cli.stack.Tokens;
import java.net.URI;
import java.time.Clock;
import java.util.Map;

/** A gateway, and the secrets with which the rehearsal signs buyers' tokens and payment callbacks for it. */
record Target(URI url, String jwtSecret, String webhookSecret) {

    private static final String JWT_SECRET = "DOORBUSTER_JWT_SECRET";
    private static final String WEBHOOK_SECRET = "DOORBUSTER_WEBHOOK_SECRET";

    static Target of(URI url, Map<String, String> environment) {
        return new Target(
                url,
                required(environment, JWT_SECRET, "its buyers' tokens"),
                required(environment, WEBHOOK_SECRET, "its payment callbacks"));
    }

    String token(String user, boolean admin) {
        return Tokens.mint(jwtSecret, user, admin);
    }

    PaymentProvider provider(Clock clock) {
        try {
            return new PaymentProvider(webhookSecret, clock);
        } catch (IllegalArgumentException e) {
            throw new Failure(WEBHOOK_SECRET + " must be whsec_ followed by base64");
        }
    }

    private static String required(Map<String, String> environment, String name, String signed) {
        String value = environment.getOrDefault(name, "");
        if (value.isEmpty()) {
            throw new Failure(name + " is not set; the rehearsal signs " + signed + " with it");
        }
        return value;
    }

    @Override
    public String toString() {
        return url.toString();
    }
}
