package dev.doorbuster.order.order;

import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

record Address(
        @NotBlank @Size(max = 200) String name,
        @Size(max = 50) @Nullable String phone,
        @NotBlank @Size(max = 200) String line1,
        @Size(max = 200) @Nullable String line2,
        @NotBlank @Size(max = 100) String city,
        @Size(max = 100) @Nullable String region,
        @Size(max = 20) @Nullable String postalCode,
        @NotBlank @Size(max = 100) String country) {}
