package dev.doorbuster.cli.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.doorbuster.cli.rehearsal.crowd.Identity;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Distinct buyers, each with a token and an address. All are made beforehand, so that signing is not measured. */
final class Buyers {
    private final List<byte[]> headers = new ArrayList<>();
    private final UnaryOperator<String> login;
    private final String name;

    /** @param login gives a user's token, and is called from several threads */
    Buyers(UnaryOperator<String> login, String name) {
        this.login = login;
        this.name = name;
    }

    Buyers others(String otherName) {
        return new Buyers(login, otherName);
    }

    /** The headers of these buyers, numbered from 0 in this order. */
    Buyers only(List<Integer> chosen) {
        Buyers some = others(name + "-chosen");
        chosen.forEach(buyer -> some.headers.add(headersOf(buyer)));
        return some;
    }

    String idOf(int buyer) {
        return name + "-" + buyer;
    }

    String tokenOf(int buyer) {
        return login.apply(idOf(buyer));
    }

    void growTo(int count) {
        headers.addAll(IntStream.range(headers.size(), count)
                .parallel()
                .mapToObj(this::newHeaders)
                .toList());
    }

    private byte[] newHeaders(int buyer) {
        return ("Authorization: Bearer " + tokenOf(buyer) + "\r\n" + addressHeader(buyer)).getBytes(UTF_8);
    }

    /** The headers of a visitor who has an address but has not signed in. */
    static byte[] anonymous(int visitor) {
        return addressHeader(visitor).getBytes(UTF_8);
    }

    private static String addressHeader(int buyer) {
        return "X-Forwarded-For: " + Identity.addressOf(buyer) + "\r\n";
    }

    /** Past the last buyer, the first comes again. */
    byte[] headersOf(int buyer) {
        return headers.get(buyer % headers.size());
    }
}
