package dev.doorbuster.common.identity;

import static dev.doorbuster.common.identity.Token.refusal;

import dev.doorbuster.common.request.StrictJson;
import tools.jackson.databind.JsonNode;

/** What every token's claims must meet, whoever signed them. */
final class Claims {
    static final ClaimPath SUBJECT = new ClaimPath("sub");

    private Claims() {}

    static Caller callerOf(JsonNode claims, ClaimPath subjectClaim, JsonNode roles, boolean guest, double nowSeconds) {
        JsonNode expires = claims.path("exp");
        if (!expires.isNumber()) {
            throw refusal("The token has no exp claim.");
        }
        if (nowSeconds >= expires.asDouble(0)) {
            throw refusal("The token has expired.");
        }
        if (claims.hasNonNull("nbf") && nowSeconds < claims.path("nbf").asDouble(Double.MAX_VALUE)) {
            throw refusal("The token is not valid yet (nbf).");
        }
        String subject = subjectClaim.in(claims).stringValue("");
        // Half a surrogate pair has no UTF-8 form, so two such buyers would be stored as one.
        if (subject == null
                || subject.isEmpty()
                || subject.codePointCount(0, subject.length()) > Caller.MAX_ID_CHARACTERS
                || !StrictJson.isUnicode(subject)) {
            throw refusal("The token's " + subjectClaim.path() + " must be text of 1 to " + Caller.MAX_ID_CHARACTERS
                    + " characters.");
        }
        return new Caller(subject, lists(roles, "admin"), lists(roles, "viewer"), guest);
    }

    static boolean lists(JsonNode array, String text) {
        return array.isArray() && array.valueStream().anyMatch(each -> text.equals(each.stringValue("")));
    }
}
