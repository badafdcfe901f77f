package dev.doorbuster.order.shippingprofile;

import dev.doorbuster.common.ledger.Transactions;
import dev.doorbuster.common.problem.Problem;
import dev.doorbuster.common.request.EntityTag;
import dev.doorbuster.common.request.StrictJson;
import dev.doorbuster.common.shipping.ShippingProfile;
import dev.doorbuster.common.shipping.ShippingProfiles;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Saves and deletes shipping profiles, one change at a time. No change touches the fee of a stored order. */
@Component
record ManageProfiles(Transactions transactions, ShippingProfiles profiles, ProfileTable table) {
    private static final int MAX_PROFILES = 100;

    ShippingProfile get(String name) {
        ShippingProfile profile = profiles.find(name);
        if (profile == null) {
            throw Problem.notFound("shipping profile").raise();
        }
        return profile;
    }

    /** Returns true if the profile is new. */
    boolean save(ShippingProfile profile, @Nullable String ifMatch) {
        return transactions.call(() -> {
            table.lockAll();
            ShippingProfile before = profiles.find(profile.name());
            EntityTag.requireMatch(ifMatch, before == null ? null : EntityTag.of(before));
            if (before == null && table.count() >= MAX_PROFILES) {
                throw Problem.invalid("A shop may have " + MAX_PROFILES + " shipping profiles. Delete one first.")
                        .raise();
            }
            table.save(profile.name(), StrictJson.MAPPER.writeValueAsString(profile.rates()));
            return before == null;
        });
    }

    /** Returns the profile as it was. */
    ShippingProfile delete(String name, @Nullable String ifMatch) {
        return transactions.call(() -> {
            table.lockAll();
            ShippingProfile before = get(name);
            EntityTag.requireMatch(ifMatch, EntityTag.of(before));
            requireUnused(name);
            table.delete(name);
            return before;
        });
    }

    private void requireUnused(String name) {
        String sku = table.productNaming(name);
        if (sku != null) {
            throw Problem.conflict("IN_USE", "The product " + sku + " names this profile. Give it another first.")
                    .about(sku, null)
                    .raise();
        }
        String saleId = table.saleNeeding(name);
        if (saleId != null) {
            throw Problem.conflict(
                            "IN_USE",
                            "The sale " + saleId + " needs this profile until it has ended and has no unpaid order.")
                    .raise();
        }
    }
}
