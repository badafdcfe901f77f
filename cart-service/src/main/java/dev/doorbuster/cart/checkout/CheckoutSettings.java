package dev.doorbuster.cart.checkout;

import jakarta.validation.constraints.Max;
import jakarta.validation.constraints.Min;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.validation.annotation.Validated;

@ConfigurationProperties("doorbuster")
@Validated
record CheckoutSettings(
        @DefaultValue("900") @Min(1) @Max(30 * 24 * 3600) int cartPaymentWindowSeconds) {}
