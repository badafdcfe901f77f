package dev.doorbuster.common.shipping;

import dev.doorbuster.common.request.StrictJson;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import org.jspecify.annotations.Nullable;

/** Where an order is sent. {@code country} is any text, but only an ISO code can match a rate's countries. */
public record Address(
        @NotBlank @Size(max = 200) String name,
        @Size(max = 50) @Nullable String phone,
        @NotBlank @Size(max = 200) String line1,
        @Size(max = 200) @Nullable String line2,
        @NotBlank @Size(max = 100) String city,
        @Size(max = 100) @Nullable String region,
        @Size(max = 20) @Nullable String postalCode,
        @NotBlank @Size(max = 100) String country) {

    /** Reads an order's stored address. It checks no constraint, so an address that was once accepted always opens. */
    public static Address fromJson(String json) {
        return StrictJson.MAPPER.readValue(json, Address.class);
    }

    /** The form in which an order stores it. Equal addresses give equal text. */
    public String toJson() {
        return StrictJson.MAPPER.writeValueAsString(this);
    }

    public boolean inSameCountryAs(Address other) {
        return country.strip().equalsIgnoreCase(other.country.strip());
    }
}
