package dev.doorbuster.inventory.product;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;

/** Answers the admin's list of products with a file. The export shares that route, but has a package of its own. */
public interface CatalogueExport {
    /** Returns false, and sends nothing, unless the request prefers CSV to JSON. */
    boolean sendIfWanted(HttpServletRequest request, HttpServletResponse response) throws IOException;
}
