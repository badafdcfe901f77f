package dev.doorbuster.common.request;

import dev.doorbuster.common.problem.Problem;
import java.util.regex.Pattern;

public final class Sku {
    public static final String SYNTAX = "[A-Za-z0-9._-]{1,64}";
    public static final String RULE = "must be 1 to 64 of A-Z a-z 0-9 . _ -";
    private static final Pattern PATTERN = Pattern.compile(SYNTAX);

    private Sku() {}

    public static String require(String sku) {
        if (!PATTERN.matcher(sku).matches()) {
            throw Problem.invalid("sku " + RULE).raise();
        }
        return sku;
    }
}
