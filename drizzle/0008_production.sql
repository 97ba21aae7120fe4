CREATE TABLE "metrics_sources" (
	"project_id" text PRIMARY KEY NOT NULL,
	"url" text NOT NULL,
	"allow_private" boolean NOT NULL,
	"secrets" text,
	"source" text NOT NULL,
	"archived_at" bigint
);
--> statement-breakpoint
ALTER TABLE "alert_lulls" ADD COLUMN "resolved_at" bigint DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE "metrics_sources" ADD CONSTRAINT "metrics_sources_project_id_projects_id_fk" FOREIGN KEY ("project_id") REFERENCES "public"."projects"("id") ON DELETE cascade ON UPDATE no action;