package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.stack.Tokens;
import java.util.ArrayList;
import java.util.List;

/** Distinct buyers, each with a token and an address. All are made beforehand, so that signing is not measured. */
final class Buyers {
    private final List<byte[]> headers = new ArrayList<>();
    private final String secret;
    private final String name;

    Buyers(String secret, String name) {
        this.secret = secret;
        this.name = name;
    }

    Buyers others(String otherName) {
        return new Buyers(secret, otherName);
    }

    String tokenOf(int buyer) {
        return Tokens.mint(secret, name + "-" + buyer, false);
    }

    void growTo(int count) {
        for (int buyer = headers.size(); buyer < count; buyer++) {
            // From 100.64.0.0/10, which has room for four million. It is only ever header text.
            String address = "100." + (64 + (buyer >> 16)) + "." + ((buyer >> 8) & 255) + "." + (buyer & 255);
            String token = tokenOf(buyer);
            headers.add(
                    ("Authorization: Bearer " + token + "\r\nX-Forwarded-For: " + address + "\r\n").getBytes(UTF_8));
        }
    }

    /** Past the last buyer, the first comes again. */
    byte[] headersOf(int buyer) {
        return headers.get(buyer % headers.size());
    }
}
