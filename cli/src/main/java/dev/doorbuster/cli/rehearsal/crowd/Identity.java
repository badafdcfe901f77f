package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.traffic.Call;

/** Who a buyer is to the gateway. The rank is its place in the crowd. */
public record Identity(int rank, String id, String token) {

    public Call on(Call call) {
        return withoutToken(call.bearer(token));
    }

    /** The storefront reads public pages without the buyer's token. */
    Call withoutToken(Call call) {
        return call.header("X-Forwarded-For", address());
    }

    /** From 100.64.0.0/10, which is no customer's public address. It is only ever header text. */
    private String address() {
        return "100." + (64 + (rank >> 16)) + "." + ((rank >> 8) & 255) + "." + (rank & 255);
    }
}
