CREATE TABLE "view_origins" (
	"site_id" integer NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "view_origins_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"ends_at" bigint NOT NULL,
	"address_mark" integer NOT NULL,
	"sender_mark" integer NOT NULL,
	"forwarded" boolean NOT NULL,
	"proxy" text,
	CONSTRAINT "view_origins_site_id_id_pk" PRIMARY KEY("site_id","id")
);
--> statement-breakpoint
CREATE TABLE "visitor_salts" (
	"site_id" integer NOT NULL,
	"ends_at" bigint NOT NULL,
	"salt" text NOT NULL,
	CONSTRAINT "visitor_salts_site_id_ends_at_pk" PRIMARY KEY("site_id","ends_at")
);
--> statement-breakpoint
CREATE TABLE "error_counts" (
	"site_id" integer NOT NULL,
	"span" integer NOT NULL,
	"start" bigint NOT NULL,
	"group_id" text NOT NULL,
	"count" integer NOT NULL,
	"newcomers" integer NOT NULL,
	CONSTRAINT "error_counts_site_id_span_start_group_id_pk" PRIMARY KEY("site_id","span","start","group_id")
);
--> statement-breakpoint
CREATE TABLE "error_groups" (
	"id" text PRIMARY KEY NOT NULL,
	"site_id" integer NOT NULL,
	"message" text NOT NULL,
	"place" text,
	"stack" text,
	"first_seen" bigint NOT NULL,
	"last_seen" bigint NOT NULL,
	"visitors" integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE "error_occurrences" (
	"group_id" text NOT NULL,
	"ts" bigint NOT NULL,
	"path" text NOT NULL,
	"browser" text
);
--> statement-breakpoint
CREATE TABLE "error_reports" (
	"site_id" integer NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "error_reports_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"report" text NOT NULL,
	CONSTRAINT "error_reports_site_id_id_pk" PRIMARY KEY("site_id","id")
);
--> statement-breakpoint
CREATE TABLE "error_visitors" (
	"site_id" integer NOT NULL,
	"group_id" text NOT NULL,
	"visitor" bigint,
	"first_at" bigint NOT NULL,
	"last_at" bigint NOT NULL,
	"minutes" bigint[] NOT NULL,
	CONSTRAINT "error_visitors_groupId_visitor_unique" UNIQUE("group_id","visitor")
);
--> statement-breakpoint
CREATE TABLE "error_warnings" (
	"group_id" text PRIMARY KEY NOT NULL,
	"site_id" integer NOT NULL,
	"project_id" text NOT NULL,
	"raised_at" bigint NOT NULL,
	"detail" text NOT NULL,
	"open" boolean NOT NULL
);
--> statement-breakpoint
CREATE TABLE "sites" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "sites_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"project_id" text NOT NULL,
	"domain" text NOT NULL,
	"service_id" text,
	"timezone" text DEFAULT 'UTC' NOT NULL,
	"source" text NOT NULL,
	"created_at" bigint NOT NULL,
	"archived_at" bigint,
	CONSTRAINT "sites_domain_unique" UNIQUE("domain")
);
--> statement-breakpoint
CREATE TABLE "hit_batches" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "hit_batches_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"site_id" integer NOT NULL,
	"first_ts" bigint NOT NULL,
	"last_ts" bigint NOT NULL,
	"names" text NOT NULL,
	"data" "bytea" NOT NULL
);
--> statement-breakpoint
CREATE TABLE "traffic_days" (
	"site_id" integer NOT NULL,
	"starts_at" bigint NOT NULL,
	"ends_at" bigint NOT NULL,
	"first_ts" bigint NOT NULL,
	"last_ts" bigint NOT NULL,
	"visitors" integer NOT NULL,
	"visits" integer NOT NULL,
	"views" integer NOT NULL,
	"bounces" integer NOT NULL,
	"duration" bigint NOT NULL,
	"expired" boolean DEFAULT false NOT NULL,
	CONSTRAINT "traffic_days_site_id_starts_at_pk" PRIMARY KEY("site_id","starts_at")
);
--> statement-breakpoint
CREATE TABLE "traffic_names" (
	"site_id" integer NOT NULL,
	"id" integer NOT NULL,
	"used_at" bigint NOT NULL,
	"name" text NOT NULL,
	CONSTRAINT "traffic_names_site_id_id_pk" PRIMARY KEY("site_id","id")
);
--> statement-breakpoint
CREATE TABLE "traffic_parts" (
	"site_id" integer NOT NULL,
	"day" bigint NOT NULL,
	"part" text NOT NULL,
	"data" "bytea" NOT NULL,
	CONSTRAINT "traffic_parts_site_id_day_part_pk" PRIMARY KEY("site_id","day","part")
);
--> statement-breakpoint
ALTER TABLE "traffic_parts" ALTER COLUMN "data" SET STORAGE EXTERNAL;
--> statement-breakpoint
CREATE TABLE "vital_pages" (
	"site_id" integer NOT NULL,
	"span" integer NOT NULL,
	"start" bigint NOT NULL,
	"device" text NOT NULL,
	"measures" "bytea" NOT NULL,
	"path_id" integer NOT NULL,
	CONSTRAINT "vital_pages_site_id_span_start_path_id_device_pk" PRIMARY KEY("site_id","span","start","path_id","device")
);
--> statement-breakpoint
CREATE TABLE "vital_paths" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "vital_paths_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"site_id" integer NOT NULL,
	"digest" uuid NOT NULL,
	"path" text NOT NULL,
	"last_day" bigint NOT NULL,
	CONSTRAINT "vital_paths_siteId_digest_unique" UNIQUE("site_id","digest")
);
--> statement-breakpoint
CREATE TABLE "vital_reports" (
	"site_id" integer NOT NULL,
	"id" bigint GENERATED ALWAYS AS IDENTITY (sequence name "vital_reports_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"report" text NOT NULL,
	CONSTRAINT "vital_reports_site_id_id_pk" PRIMARY KEY("site_id","id")
);
--> statement-breakpoint
CREATE TABLE "vital_totals" (
	"site_id" integer NOT NULL,
	"span" integer NOT NULL,
	"start" bigint NOT NULL,
	"device" text NOT NULL,
	"measures" "bytea" NOT NULL,
	"page_counts" "bytea" NOT NULL,
	CONSTRAINT "vital_totals_site_id_span_start_device_pk" PRIMARY KEY("site_id","span","start","device")
);
--> statement-breakpoint
ALTER TABLE "visitor_salts" ADD CONSTRAINT "visitor_salts_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "error_warnings" ADD CONSTRAINT "error_warnings_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sites" ADD CONSTRAINT "sites_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "sites" ADD CONSTRAINT "sites_service_id_services_id_fk" FOREIGN KEY ("service_id") REFERENCES "public"."services"("id") ON DELETE set null ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traffic_days" ADD CONSTRAINT "traffic_days_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
ALTER TABLE "traffic_parts" ADD CONSTRAINT "traffic_parts_site_id_sites_id_fk" FOREIGN KEY ("site_id") REFERENCES "public"."sites"("id") ON DELETE cascade ON UPDATE no action;--> statement-breakpoint
CREATE INDEX "error_counts_group_id_index" ON "error_counts" USING btree ("group_id");--> statement-breakpoint
CREATE INDEX "error_groups_site_id_index" ON "error_groups" USING btree ("site_id");--> statement-breakpoint
CREATE INDEX "error_groups_first_seen_index" ON "error_groups" USING btree ("first_seen");--> statement-breakpoint
CREATE INDEX "error_occurrences_group_id_ts_index" ON "error_occurrences" USING btree ("group_id","ts");--> statement-breakpoint
CREATE INDEX "error_visitors_site_id_first_at_last_at_index" ON "error_visitors" USING btree ("site_id","first_at","last_at") WHERE last_at > first_at;--> statement-breakpoint
CREATE INDEX "traffic_names_by_hash" ON "traffic_names" USING btree (hashtextextended("name", "site_id"));