package dev.doorbuster.order.provider;

import java.util.regex.Pattern;

/** Recognises the ids that Doorbuster makes. A provider's account may also be used by other programs, and by hand. */
public final class OurIds {
    private static final Pattern PAYMENT = Pattern.compile("pay_[0-9a-f]{32}");
    private static final Pattern REFUND = Pattern.compile("ref_[0-9a-f]{32}");

    private OurIds() {}

    public static boolean isPayment(String id) {
        return PAYMENT.matcher(id).matches();
    }

    public static boolean isRefund(String id) {
        return REFUND.matcher(id).matches();
    }

    public static boolean isPaymentOrRefund(String id) {
        return isPayment(id) || isRefund(id);
    }
}
