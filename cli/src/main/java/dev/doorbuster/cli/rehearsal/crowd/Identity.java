package dev.doorbuster.cli.rehearsal.crowd;

import dev.doorbuster.cli.rehearsal.traffic.Call;

/** Who a buyer is to the gateway. The rank is its place in the crowd. */
public record Identity(int rank, String id, String token) {

    public Call on(Call call) {
        return withoutToken(call.bearer(token));
    }

    /** The storefront reads public pages without the buyer's token. */
    Call withoutToken(Call call) {
        return call.header("X-Forwarded-For", addressOf(rank));
    }

    /** An address in 100.64.0.0/10, which no customer has and which has room for four million. Nothing is sent to it. */
    public static String addressOf(int rank) {
        return "100." + (64 + (rank >> 16)) + "." + ((rank >> 8) & 255) + "." + (rank & 255);
    }
}
