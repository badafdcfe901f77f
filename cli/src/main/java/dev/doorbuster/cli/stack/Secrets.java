package dev.doorbuster.cli.stack;

import java.security.SecureRandom;
import java.util.Base64;
import java.util.HexFormat;

/** What a data folder generates once and uses wherever the environment names no secret. */
record Secrets(String jwt, String webhook, String entry, String redisPassword, String mysqlPassword) {
    static final String JWT_VARIABLE = "DOORBUSTER_JWT_SECRET";

    private static final SecureRandom RANDOM = new SecureRandom();

    static Secrets generate() {
        return new Secrets(hex(), "whsec_" + Base64.getEncoder().encodeToString(bytes()), hex(), hex(), hex());
    }

    /** Derived, one way, so that a folder whose secrets are older than its broker has one too. */
    String rabbitmqPassword() {
        return Sha256.of("rabbitmq " + mysqlPassword);
    }

    // Hexadecimal needs no quoting in a URL, in SQL or in a configuration file.
    private static String hex() {
        return HexFormat.of().formatHex(bytes());
    }

    private static byte[] bytes() {
        byte[] bytes = new byte[32];
        RANDOM.nextBytes(bytes);
        return bytes;
    }
}
