package dev.doorbuster.common.outcome;

import org.apache.ibatis.annotations.Select;

/** A query that the mappers of the table {@code places} share by extending this interface. */
public interface ServedPlaces {
    String LAST_SERVED =
            "SELECT COALESCE(MAX(place), 0) FROM places WHERE sale_id = #{saleId} AND state = 'SERVED' AND sku = #{sku}";

    /** The furthest place of an item that has been served, or 0. */
    @Select(LAST_SERVED)
    int lastServed(String saleId, String sku);
}
